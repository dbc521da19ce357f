"""What `expand` says of a strategy: where its terms came from, and what it finds in the run."""

from collections.abc import Iterator, Sequence

from medline_mm.cli.printing.rows import print_rows
from medline_mm.search.checking import Check, term_counts
from medline_mm.search.strategy import Strategy
from medline_mm.search.syntax import line_name
from medline_mm.search.terms import TEXT, choice_key
from medline_mm.search.texts import Texts

TERM_COLUMNS = (
    "spelling",
    "citations",
    "added",
    "source",
    "caution",
    "field",
    "is_used",
    "folded_into",
    "block",
)
TERMS_SHOWN, LEFT_OUT_SHOWN, MISSED_SHOWN = 15, 8, 5


def term_rows(strategy: Strategy, texts: Texts | None) -> Iterator[tuple[object, ...]]:
    for block in strategy.blocks:
        for term, counts in zip(block.terms, term_counts(block, texts), strict=True):
            yield (
                term.shown,
                *counts,
                term.source,
                term.caution,
                term.field,
                term.is_used,
                term.folded_into,
                block.title,
            )


def print_terms(strategy: Strategy, texts: Texts | None, chosen: Sequence[str]) -> None:
    for block in strategy.blocks:
        rows = [
            row for row in zip(block.terms, term_counts(block, texts), strict=True) if row[0].field == TEXT
        ]
        rows.sort(key=lambda row: -(row[1][1] or 0))
        used = [(term.shown, *counts, term.source) for term, counts in rows if term.is_used]
        left_out = [
            (term.shown, counts[1], term.caution or "you dropped it")
            for term, counts in rows
            if not term.is_wanted
        ]
        print(f"\n{block.title}: {len(block.headings):,} subject heading(s) and {len(used):,} text word(s)")
        print_rows(["text word", "citations", "added", "source"], used[:TERMS_SHOWN])
        if left_out:
            print(f"\nLeft out: {len(left_out):,}. --keep TERM puts one back.")
            print_rows(["text word", "would add", "reason"], left_out[:LEFT_OUT_SHOWN])
    known = {choice_key(term.choice) for block in strategy.blocks for term in block.terms}
    for text in chosen:
        if choice_key(text) not in known:
            print(f"warning: {text!r} is no term of this strategy, so it changes nothing")
    print("\n--counts table lists every term.")


def print_check(strategy: Strategy, check: Check, is_sample: bool) -> None:
    scope = (
        f"a sample of {check.citations:,} of the run's citations (--check reads all)"
        if is_sample
        else f"the run's {check.citations:,} citations"
    )
    print(f"\nIn {scope}:")
    rows = [
        (
            line_name(at + 1, strategy.syntax),
            line.title,
            int(check.hits[at]),
            int(check.only[at]) if line.block else None,
        )
        for at, line in enumerate(strategy.lines)
    ]
    print_rows(["line", "what", "hits", "only this line"], rows)
    for recall in check.recalls:
        if recall.indexed:
            print(
                f"\n{recall.title}: the text words find {recall.found:,} of the {recall.indexed:,} indexed "
                f"citations that have an abstract."
            )
            if recall.missed:
                print_rows(["missed", "title"], recall.missed[:MISSED_SHOWN])
    print()
