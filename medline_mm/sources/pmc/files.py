"""The articles in a file: one alone, those of a reply from E-utilities or OAI-PMH, or those of a package."""

import re
import tarfile
from collections.abc import Iterator
from html.entities import html5
from typing import IO

from lxml import etree

from medline_mm.sources.medline.read import Warn
from medline_mm.sources.pmc.jats import Article, read_article
from medline_mm.support.errors import InputError

MAX_ARTICLE_BYTES = 100 << 20
_BLOCK_BYTES = 1 << 20
_END = b"</article>"
_ROOT = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:(?:<!--.*?-->|<[?!][^>]*>)[\s\]>]*)*+<([\w-]+)", re.DOTALL)
_DEFAULT_NAMESPACE = re.compile(rb"""\sxmlns=(?:"[^"]*"|'[^']*')""")
_ENTITY = re.compile(rb"&(?!amp;|lt;|gt;|quot;|apos;)([A-Za-z][A-Za-z0-9]{1,30};)")


def holds_articles(head: bytes) -> bool:
    """By a file's first bytes."""
    if _is_package(head):
        return bool(re.search(rb"PMC[0-9]|\.nxml\0|<article[ >]", head))
    root = _ROOT.match(head)
    return bool(root and root[1] in (b"pmc-articleset", b"OAI-PMH")) or bool(
        root and root[1] == b"article" and b"<front" in head
    )


def _is_package(head: bytes) -> bool:
    return head[257:262] == b"ustar" and b"\0" in head


def read_articles(head: bytes, stream: IO[bytes], source: str, warn: Warn) -> Iterator[Article]:
    """`stream` starts with `head`."""
    count = 0
    for article in _package(stream, source, warn) if _is_package(head) else _articles(stream, source):
        count += 1
        yield article
    if not count:
        warn(f"{source}: holds no articles")


def _package(stream: IO[bytes], source: str, warn: Warn) -> Iterator[Article]:
    try:
        with tarfile.open(fileobj=stream, mode="r|") as package:
            while member := package.next():
                package.members.clear()  # type: ignore[attr-defined]  # or it would hold on to them all
                name = member.name.rpartition("/")[2]
                if member.isfile() and name.lower().endswith((".xml", ".nxml")) and not name.startswith("."):
                    try:
                        yield from _articles(package.extractfile(member), f"{source}/{member.name}")  # type: ignore[arg-type]
                    except InputError as error:  # one among many thousands, which the user cannot mend
                        warn(f"{error}; it is left out")
    except tarfile.TarError as error:
        raise InputError(f"{source}: a broken or truncated tar archive ({error}); fetch it again") from error


def _articles(stream: IO[bytes], source: str) -> Iterator[Article]:
    parser = etree.XMLPullParser(
        tag="article",
        load_dtd=False,
        no_network=True,
        resolve_entities="internal",
        remove_comments=True,
        remove_pis=True,
    )
    try:
        for piece in _pieces(stream, source):
            parser.feed(_simplified(piece))
            for _, element in parser.read_events():
                yield read_article(element, source)
                element.clear()
                for holder in (element, *element.iterancestors()):
                    while holder.getprevious() is not None:
                        del holder.getparent()[0]
        root = parser.close()
    except etree.XMLSyntaxError as error:
        raise InputError(
            f"{source}: corrupt or truncated XML ({' '.join(error.msg.split())[:200]})"
        ) from error
    for fault in root.iter("error", "ERROR"):
        if fault.get("code") != "noRecordsMatch" and not len(root.findall("article")):
            raise InputError(
                f"{source}: an error reply from NCBI, not articles: {(fault.text or '')[:200]!r}"
            )


def _pieces(stream: IO[bytes], source: str) -> Iterator[bytes]:
    """Each ends with an article, but for the last."""
    held = bytearray()
    while block := stream.read(_BLOCK_BYTES):
        searched = max(0, len(held) - len(_END))
        held += block
        while (end := held.find(_END, searched)) >= 0:
            yield bytes(held[: end + len(_END)])
            del held[: end + len(_END)]
            searched = 0
        if len(held) > MAX_ARTICLE_BYTES:
            raise InputError(f"{source}: an article is over {MAX_ARTICLE_BYTES >> 20} MB, which is the limit")
    yield bytes(held)


def _simplified(piece: bytes) -> bytes:
    """Without reference lists, which are half of the parsing, and with nothing that needs a DTD."""
    *lists, rest = piece.split(b"</ref-list>")
    for at, part in enumerate(lists):
        if (
            (start := part.rfind(b"<ref-list")) >= 0
            and (opened := part.find(b">", start)) > 0
            and part[opened - 1] != 47
        ):
            lists[at] = part[: opened + 1]
    piece = b"</ref-list>".join([*lists, rest])
    if b"xmlns=" in piece:
        piece = _DEFAULT_NAMESPACE.sub(b"", piece)
    return _ENTITY.sub(_by_number, piece)


def _by_number(entity: re.Match[bytes]) -> bytes:
    return b"".join(b"&#%d;" % ord(letter) for letter in html5.get(entity[1].decode(), "")) or entity[0]
