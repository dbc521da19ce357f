"""A selection's search strategy, as `medline-mm expand` gives it, with what it finds in the run."""

from dataclasses import asdict

from medline_mm.search.catalogue import Catalogue
from medline_mm.search.checking import check, term_counts
from medline_mm.search.strategy import Builder, Choices, Strategy, within_wildcards
from medline_mm.search.syntax import line_name
from medline_mm.search.terms import Block
from medline_mm.search.texts import Texts
from medline_mm.store.vocabulary import stored_vocabulary
from medline_mm.web.explore.rows import Row
from medline_mm.web.explore.selection import Selection


def strategy_of(selection: Selection, choices: Choices) -> Row:
    reading = selection.reading
    record = reading.folder.manifest().vocabulary if reading.folder else None
    vocabulary = stored_vocabulary(reading.folder, record) if reading.folder and record else None
    catalogue, texts = Catalogue(vocabulary, reading.database), reading.catalog.texts(reading.database)
    blocks = list(map(Builder(catalogue, lambda: texts, choices).block, selection.meanings))
    strategy = within_wildcards(Strategy(blocks, choices.syntax, reading.catalog.sections))
    result = check(strategy, catalogue, [texts])
    lines = [
        {"number": line_name(at + 1, choices.syntax), "text": line.text, "title": line.title}
        | {"hits": result.hits[at], "only": result.only[at] if line.block else None}
        for at, line in enumerate(strategy.lines)
    ]
    return {
        "query": strategy.query,
        "lines": lines,
        "citations": result.citations,
        "is_complete": texts.share == 1,
        "blocks": [
            asdict(recall) | {"terms": _terms(block, texts)}
            for block, recall in zip(blocks, result.recalls, strict=True)
        ],
    }


def _terms(block: Block, texts: Texts) -> list[Row]:
    return [
        vars(term) | {"term": term.choice, "citations": citations, "added": added}
        for term, (citations, added) in zip(block.terms, term_counts(block, texts), strict=True)
    ]
