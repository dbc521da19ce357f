"""Finding a run's names, however they were typed."""

from medline_mm.web.explore.catalog import search_keys
from medline_mm.web.explore.rows import Row, ask
from medline_mm.web.explore.served_run import Reading

MATCHES = ("same", "start", "part", "close")
MOST_WORDS = 8
# The lengths of key from which one, two and three slips of the finger are forgiven.
SLIP_LENGTHS = (4, 8, 16)
LONGEST_FORGIVEN = 120


def search(reading: Reading, typed: str, label: str, limit: int, offset: int) -> tuple[list[Row], int]:
    """A page of names, and how many there are in all. Nothing typed gives every name."""
    typed = typed.strip()
    [key, *words] = search_keys([typed, *typed.split()[:MOST_WORDS]])
    if typed and not key:
        return [], 0
    slips = sum(length <= len(key) <= LONGEST_FORGIVEN for length in SLIP_LENGTHS)
    values = {"key": key, "label": label, "slips": slips}
    values |= {f"piece{place}": piece for place, piece in enumerate(_padded(_pieces(key, slips), 4))}
    values |= {f"word{place}": word for place, word in enumerate(_padded(words or [""], MOST_WORDS))}
    rows = ask(reading.memory, "search", **values, limit=limit, offset=offset)
    total = rows[0]["total"]
    return [row | {"match": MATCHES[row["rank"]]} for row in rows if row["name"] is not None], total


def _pieces(key: str, slips: int) -> list[str]:
    """One more piece than slips, so one survives. A letter lies between two, or a swap could hit both."""
    bounds = [(len(key) + 1) * place // (slips + 1) for place in range(slips + 2)]
    return [key[bounds[place] : bounds[place + 1] - 1] for place in range(slips + 1)]


def _padded(items: list[str], length: int) -> list[str]:
    return items + items[-1:] * (length - len(items))
