"""CoNLL-U, the format of Universal Dependencies: a word a line in ten columns, a sentence a paragraph."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from medline_mm.support.errors import InputError

COLUMNS = 10
_NUMBER = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_SENTENCE_ID = re.compile(r"#\s*sent_id\s*=\s*(.*\S)")


class Word(NamedTuple):
    """As it is written. A contraction has all its parts' tags (du: ADP+DET), and the first relation."""

    form: str
    lemma: str
    tag: str
    relation: str
    space_after: bool


def read_conllu(lines: Iterable[str], source: object) -> Iterator[tuple[str, list[Word]]]:
    """Each sentence's identifier and words. What the file leaves unspecified is empty."""
    identifier, contraction_end = "", 0
    words: list[Word] = []
    for number, line in enumerate(chain(lines, [""]), 1):
        if not line.strip():
            if words:
                yield identifier or f"line-{number - 1}", words
            identifier, contraction_end, words = "", 0, []
        elif line.startswith("#"):
            identifier = named[1] if (named := _SENTENCE_ID.match(line)) else identifier
        else:
            index, word = _word(line, f"{source}, line {number}")
            if index[2] == "-":
                contraction_end = int(index[3])
                words.append(word._replace(lemma="", tag="", relation=""))
            elif index[2] == ".":  # an empty node stands for no text
                continue
            elif int(index[1]) > contraction_end:
                words.append(word)
            else:
                words[-1] = _with_part(words[-1], word)


def _word(line: str, place: str) -> tuple[re.Match[str], Word]:
    cells = [cell.strip() for cell in line.strip().split("\t")]
    index = _NUMBER.fullmatch(cells[0])
    if len(cells) != COLUMNS or not index:
        raise InputError(
            f"{place}: not the GENIA treebank's archive, nor CoNLL-U ({COLUMNS} columns with tabs between)"
        )
    lemma, universal_tag, own_tag, relation = ("" if cells[at] == "_" else cells[at] for at in (2, 3, 4, 7))
    spaced = "SpaceAfter=No" not in cells[9].split("|")
    return index, Word(cells[1], lemma, universal_tag or own_tag, relation, spaced)


def _with_part(whole: Word, part: Word) -> Word:
    return whole._replace(
        lemma=whole.lemma or part.lemma,
        tag="+".join(filter(None, (whole.tag, part.tag))),
        relation=whole.relation or part.relation,
    )
