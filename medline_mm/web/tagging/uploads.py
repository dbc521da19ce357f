"""An uploaded file's documents, read as `medline-mm tag` reads them."""

import tempfile
from pathlib import Path, PurePosixPath

from starlette.exceptions import HTTPException

from medline_mm.formats.texts import read_texts
from medline_mm.sources.medline.read import Warn
from medline_mm.sources.medline.sections import Sections
from medline_mm.support.errors import InputError
from medline_mm.support.files import open_bytes
from medline_mm.text.document import Document
from medline_mm.web.http import limits

INFLATED_BYTES = 5 * limits.BODY_BYTES
_STORED_AS = "upload"


def read_upload(content: bytes, name: str, sections: Sections) -> tuple[list[Document], list[str]]:
    """Its documents, and warnings. `name` is only shown: the file that is read has a name of ours."""
    warnings: list[str] = []
    with tempfile.TemporaryDirectory(prefix="medline-mm-") as folder:
        path = Path(folder).resolve() / _STORED_AS
        path.write_bytes(content)
        try:
            documents = _documents(path, name, sections, warnings.append)
        except InputError as error:
            raise InputError(str(error).replace(str(path), name)) from None
    if not any(document.text.strip() for document in documents):
        raise InputError(f"{name}: holds no text to tag (in a citation, this model reads {sections})")
    stem = PurePosixPath(name.removesuffix(".gz")).stem or _STORED_AS
    named = [document._replace(id=stem) if document.id == _STORED_AS else document for document in documents]
    return named, [warning.replace(str(path), name) for warning in warnings]


def check_size(documents: int, characters: int, source: str = "the request") -> None:
    for count, most, what in (
        (documents, limits.DOCUMENTS, "documents"),
        (characters, limits.CHARACTERS, "characters"),
    ):
        if count > most:
            raise _too_large(source, f"{most:,} {what}")


def _documents(path: Path, name: str, sections: Sections, warn: Warn) -> list[Document]:
    with open_bytes(path) as stream:
        if len(stream.read(INFLATED_BYTES + 1)) > INFLATED_BYTES:
            raise _too_large(name, f"{INFLATED_BYTES >> 20} MB once unpacked")
    documents, characters = [], 0
    for document in read_texts([str(path)], sections=sections, warn=warn):
        documents.append(document)
        characters += len(document.text)
        check_size(len(documents), characters, name)
    return documents


def _too_large(source: str, limit: str) -> HTTPException:
    return HTTPException(413, f"{source} has over {limit}, the limit; `medline-mm tag` takes any size")
