"""Articles as the records that a run stores.

An article gives two, whose versions put them in their place among MEDLINE's for the same PMID. Its front
matter ranks below any of those, and its full text above them all. The full text then takes its citation from
the highest of the others, which is the front matter only if MEDLINE has none.
"""

from collections.abc import Iterable, Iterator

import pyarrow as pa

from medline_mm.sources.medline.records import BATCH_TEXT, RECORDS
from medline_mm.sources.pmc.jats import Article, Passage
from medline_mm.support.errors import InputError

FRONT_MATTER, FULL_TEXT = -1_000_000, 2_000_000_000  # the article's own version is added to each
PASSAGES = pa.list_(pa.struct([(name, pa.string()) for name in Passage._fields]))
ARTICLES = pa.list_(pa.struct([("pmcid", pa.string()), ("version", pa.int32()), ("licence", pa.string())]))
FULL_RECORDS = RECORDS.append(pa.field("passages", PASSAGES)).append(pa.field("articles", ARTICLES))


def article_batches(articles: Iterable[Article], source: str) -> Iterator[pa.Table]:
    """Tables of `FULL_RECORDS`."""
    rows: list[tuple[object, ...]] = []
    size = 0
    for citation, pmcid, version, licence, passages in articles:
        if not citation.pmid:
            raise InputError(
                f"{source}: an article has neither a PMID nor a PMCID; `medline-mm tag` needs none"
            )
        front, whole = (citation._replace(version=rank + version) for rank in (FRONT_MATTER, FULL_TEXT))
        rows += [
            (*front, False, False, [], [], []),
            (*whole, False, False, [], passages, [(pmcid, version, licence)]),
        ]
        size += sum(len(passage.text) for passage in passages) + 2 * len(citation.abstract or "") + 1000
        if size >= BATCH_TEXT // 2:
            yield pa.Table.from_arrays(list(zip(*rows, strict=True)), schema=FULL_RECORDS)
            rows, size = [], 0
    if rows:
        yield pa.Table.from_arrays(list(zip(*rows, strict=True)), schema=FULL_RECORDS)
