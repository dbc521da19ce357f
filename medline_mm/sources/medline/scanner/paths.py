"""The paths that the scanner keeps, as a table of states: one for each element or attribute on the way."""

from typing import NamedTuple

import numpy as np

from medline_mm.sources.medline.xml_fields import HEADING_PATHS

# What the scanner does in a state.
TEXT, NUMBER, ROW, OWNER, KEY = 1, 2, 4, 8, 16
# The state of all that is off the paths, and the state of the set itself.
ELSEWHERE, SET = 0, 1
NAME_KEYS = 256

_CITATION = "PubmedArticle/MedlineCitation"
_ARTICLE = f"{_CITATION}/Article"
_DATE = f"{_ARTICLE}/Journal/JournalIssue/PubDate"
_MESH_HEADING = f"{_CITATION}/MeshHeadingList/MeshHeading"
_PATHS = {
    "article": ("PubmedArticle", ROW),
    "pmid": (f"{_CITATION}/PMID", TEXT | NUMBER | KEY),
    "version": (f"{_CITATION}/PMID/@Version", TEXT | NUMBER),
    "year": (f"{_DATE}/Year", TEXT),
    "medline_date": (f"{_DATE}/MedlineDate", TEXT),
    "journal": (f"{_ARTICLE}/Journal/Title", TEXT),
    "language": (f"{_ARTICLE}/Language", TEXT),
    "publication_type": (f"{_ARTICLE}/PublicationTypeList/PublicationType", TEXT),
    "title": (f"{_ARTICLE}/ArticleTitle", TEXT),
    "vernacular_title": (f"{_ARTICLE}/VernacularTitle", TEXT),
    "section": (f"{_ARTICLE}/Abstract/AbstractText", TEXT),
    "other_abstract": (f"{_CITATION}/OtherAbstract", OWNER),
    "other_language": (f"{_CITATION}/OtherAbstract/@Language", TEXT),
    "other_section": (f"{_CITATION}/OtherAbstract/AbstractText", TEXT),
    "location": (f"{_ARTICLE}/ELocationID", TEXT | OWNER),
    "location_type": (f"{_ARTICLE}/ELocationID/@EIdType", TEXT),
    "location_valid": (f"{_ARTICLE}/ELocationID/@ValidYN", TEXT),
    "id": ("PubmedArticle/PubmedData/ArticleIdList/ArticleId", TEXT | OWNER),
    "id_type": ("PubmedArticle/PubmedData/ArticleIdList/ArticleId/@IdType", TEXT),
    "mesh_heading": (_MESH_HEADING, OWNER),
    "qualifier": (f"{_MESH_HEADING}/QualifierName", TEXT),
    "qualifier_major": (f"{_MESH_HEADING}/QualifierName/@MajorTopicYN", TEXT),
    **{kind: (f"{_CITATION}/{path}", TEXT | OWNER) for kind, path in HEADING_PATHS.items()},
    **{f"{kind}_id": (f"{_CITATION}/{path}/@UI", TEXT) for kind, path in HEADING_PATHS.items()},
    **{f"{kind}_major": (f"{_CITATION}/{path}/@MajorTopicYN", TEXT) for kind, path in HEADING_PATHS.items()},
    "deleted_pmid": ("DeleteCitation/PMID", TEXT | NUMBER | KEY | ROW),
    "deleted_version": ("DeleteCitation/PMID/@Version", TEXT | NUMBER),
}


class Machine(NamedTuple):
    steps: np.ndarray  # [state, is an attribute, name's key] -> the only state that the name can lead to
    names: np.ndarray  # [state] -> its name's length, then its bytes
    actions: np.ndarray  # [state] -> TEXT, NUMBER and the rest


def _build() -> tuple[Machine, dict[str, int]]:
    machine = Machine(
        np.zeros((64, 2, NAME_KEYS), np.uint8), np.zeros((64, 64), np.uint8), np.zeros(64, np.uint8)
    )
    states: dict[tuple[int, str], int] = {}
    fields = {}
    for field, (path, action) in _PATHS.items():
        state = SET
        for step in path.split("/"):
            parent, state = state, states.setdefault((state, step), SET + 1 + len(states))
            name = step.removeprefix("@").encode()
            slot = parent, int(step.startswith("@")), (name[0] + 2 * len(name)) % NAME_KEYS
            assert machine.steps[slot] in (ELSEWHERE, state), f"{path} shares its key with a sibling"
            machine.steps[slot] = state
            machine.names[state, : len(name) + 1] = [len(name), *name]
        machine.actions[state], fields[field] = action, state
    return machine, fields


MACHINE, FIELDS = _build()
