"""Where each file of a run lies. docs/reference/tables.md describes the layout."""

from medline_mm.store.folder import Folder
from medline_mm.store.tables import CITATION_TABLES, LISTED_TABLES, READING_TABLES, TABLES
from medline_mm.store.tallies import TALLIES

MANIFEST = "run.json"
DECISIONS = "decisions.csv"  # the curator's own, which no job changes
STATE = "_state"
SCRATCH = f"{STATE}/scratch"
TAGGED = f"{STATE}/tagged"  # finished inputs that are not published yet; these outlive a killed job
DONE = f"{TAGGED}/done"  # a marker for each of their parts, written last
NEXT = f"{STATE}/next"  # everything else that the next publication will move into place
PLAN = f"{STATE}/plan.json"  # present from the moment a publication is decided until it is complete
LOCK = f"{STATE}/lock"
LEASES = f"{STATE}/lock.d"  # the lock on an object store; named apart, so that a run can be copied to disk
MODEL = f"{STATE}/model"
MODEL_LISTS = f"{STATE}/model-lists.json"
RELATION_MODEL = f"{STATE}/relation-model"  # only if it is the user's own
VOCABULARIES = f"{STATE}/vocabulary"  # holds the run's own copy, named by its digest
SET_ASIDE = f"{STATE}/set-aside"  # what a repair took out of the run
UPDATING = "UPDATING"

# A kind is a table, or one of the sorts of Parquet file that are kept in `_state`.
LEXICON = "lexicon"
PARSED_NAMES = "parsed_names"  # all that `structures` was made from, those that gave none too
RESERVES = {table: f"{table}_in_reserve" for table in CITATION_TABLES}

# A run's layers, each made from the one before. All but the last have files for each input's part.
CITATION_LAYER = (
    "keys",
    *(kind for table in ("citations", *LISTED_TABLES) for kind in (table, RESERVES[table])),
)
ANNOTATION_LAYER = ("mentions", "definitions", RESERVES["mentions"], RESERVES["definitions"])
COUNT_LAYER = tuple(tally.kind for tally in TALLIES)
CONCEPTS_BY_PART = "concepts_by_part"
READING_LAYER = (*READING_TABLES, CONCEPTS_BY_PART)
WHOLE_TABLES = tuple(table for table in TABLES if table not in (*CITATION_TABLES, *READING_TABLES))

INPUT_KINDS = (*CITATION_LAYER, *ANNOTATION_LAYER, *COUNT_LAYER)
KINDS = (*INPUT_KINDS, *READING_LAYER, *WHOLE_TABLES, LEXICON, PARSED_NAMES)


def kind_folder(kind: str, stage: str | None = None) -> str:
    if stage:
        return f"{stage}/{kind}"
    return kind if kind in TABLES else f"{STATE}/{kind}"


def part_path(kind: str, part: str, stage: str | None = None) -> str:
    return f"{kind_folder(kind, stage)}/{part}.parquet"


def bucket_part(bucket: int) -> str:
    """The name of a part of one of the `WHOLE_TABLES`."""
    return f"part-{bucket:05}"


def part_sizes(folder: Folder, kind: str, stage: str | None = None) -> dict[str, int]:
    """The bytes of each part that is there. Spark and Arrow too pass over names that start with . or _."""
    return {
        name.removesuffix(".parquet"): size
        for name, size in folder.sizes(kind_folder(kind, stage)).items()
        if name.endswith(".parquet") and not name.startswith((".", "_"))
    }
