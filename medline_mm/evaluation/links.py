"""How often a gold chemical span gets its gold identifier, beside a plain look-up."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

import pyarrow as pa

from medline_mm.concepts.lexicon.context import link_mentions
from medline_mm.concepts.lexicon.index import Rank
from medline_mm.concepts.lexicon.linker import Linker
from medline_mm.names.acronyms.finder import find_acronyms
from medline_mm.text.document import Document, Link
from medline_mm.text.labels import CHEMICAL

VERDICTS = ("right", "ambiguous", "wrong", "unlinked")


@dataclass
class Scores:
    """Verdicts are on spans whose identifier the lexicon has. Any link of another span is stray."""

    plain: Counter[str] = field(default_factory=Counter)
    linker: Counter[str] = field(default_factory=Counter)
    by_method: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    mistakes: Counter[tuple[str, ...]] = field(default_factory=Counter)
    other_spans: int = 0
    stray_links: int = 0


def score_links(documents: Iterable[Document], table: pa.Table, lexicon: str) -> Scores:
    """Scores the links into one lexicon of the table; the others only lend their synonyms."""
    linker, scores = Linker(table), Scores()
    plain, preferred = _plain_look_up(table, lexicon)
    for document in documents:
        spans = [span for span in document.spans if span.label == CHEMICAL]
        texts = [document.text_of(span) for span in spans]
        linked = link_mentions(linker, texts, (pair[:2] for pair in find_acronyms(document.text)))
        for span, text, all_links in zip(spans, texts, linked, strict=True):
            links = [link for link in all_links if link.lexicon == lexicon]
            gold = span.identifier.removeprefix("MESH:")
            if gold not in preferred:
                scores.other_spans += 1
                scores.stray_links += bool(links)
                continue
            scores.plain[_verdict(plain.get(text.lower(), set()), gold)] += 1
            _count(scores, text, links, gold, preferred[gold])
    return scores


def _count(scores: Scores, text: str, links: list[Link], gold: str, gold_name: str) -> None:
    verdict = _verdict({link.identifier for link in links}, gold)
    scores.linker[verdict] += 1
    if links:
        scores.by_method[links[0].method][verdict] += 1
    if verdict == "wrong":
        scores.mistakes[text, links[0].method, links[0].preferred_name, gold_name] += 1


def _verdict(identifiers: set[str], gold: str) -> str:
    if gold in identifiers:
        return "right" if len(identifiers) == 1 else "ambiguous"
    return "wrong" if identifiers else "unlinked"


def _plain_look_up(table: pa.Table, lexicon: str) -> tuple[dict[str, set[str]], dict[str, str]]:
    """Identifiers by lower-cased name, and each identifier's preferred name."""
    identifiers, preferred = defaultdict(set), {}
    for batch in table.to_batches(50_000):
        for row in batch.to_pylist():
            if row["lexicon"] == lexicon and row["rank"] != Rank.INVERTED:
                identifiers[row["name"].lower()].add(row["identifier"])
                preferred[row["identifier"]] = row["preferred_name"]
    return identifiers, preferred
