"""Finding a run's names and concepts, however they were typed."""

from medline_mm.formats.lexicons.entries import prefixed
from medline_mm.web.explore.catalog import search_keys
from medline_mm.web.explore.rows import Row, ask
from medline_mm.web.explore.served_run import Reading

MATCHES = ("same", "start", "part", "close")
MOST_WORDS = 8
# The lengths of key from which one, two and three slips of the finger are forgiven.
SLIP_LENGTHS = (4, 8, 16)
LONGEST_FORGIVEN = 120
# Tried in turn if nothing is like what was typed.
SAME_SOUNDS = (("f", "ph"), ("ph", "f"), ("k", "c"))


def search(
    reading: Reading, typed: str, label: str, limit: int, offset: int, of_concepts: bool = False
) -> tuple[list[Row], int]:
    """A page of names or of concepts, and how many there are in all. Nothing typed gives them all."""
    typed, rows = typed.strip(), []
    for spelling in dict.fromkeys(typed.lower().replace(*pair) for pair in [("", ""), *SAME_SOUNDS]):
        [key, *words] = search_keys([spelling, *spelling.split()[:MOST_WORDS]])
        if typed and not key:
            return [], 0
        slips = sum(length <= len(key) <= LONGEST_FORGIVEN for length in SLIP_LENGTHS)
        values: Row = {"typed": typed, "key": key, "label": label, "slips": slips}
        values |= {f"piece{place}": piece for place, piece in enumerate(_padded(_pieces(key, slips), 4))}
        values |= {f"word{place}": word for place, word in enumerate(_padded(words or [""], MOST_WORDS))}
        values |= {"identifier": prefixed(typed)} if of_concepts else {}
        rows = ask(
            reading.memory,
            "concept-search" if of_concepts else "search",
            **values,
            limit=limit,
            offset=offset,
        )
        if rows[0]["total"]:
            break
    found = (row for row in rows if row["name"] is not None)
    return [
        row | {"match": MATCHES[row["rank"] if spelling == typed.lower() else -1]} for row in found
    ], rows[0]["total"]


def _pieces(key: str, slips: int) -> list[str]:
    """One more piece than slips, so one survives. A letter lies between two, or a swap could hit both."""
    bounds = [(len(key) + 1) * place // (slips + 1) for place in range(slips + 2)]
    return [key[bounds[place] : bounds[place + 1] - 1] for place in range(slips + 1)]


def _padded(items: list[str], length: int) -> list[str]:
    return items + items[-1:] * (length - len(items))
