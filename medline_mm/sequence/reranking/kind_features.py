"""What the rest of a text says about a candidate's label: the `Kind` columns, but for those of the lists."""

import numpy as np

from medline_mm.sequence.hashing.table import index_in, number_distinct
from medline_mm.sequence.reranking.candidates import Candidates, Texts
from medline_mm.sequence.reranking.columns import Kind


def fill_kind_features(
    texts: Texts, found: Candidates, names: np.ndarray, label_count: int, rows: np.ndarray
) -> None:
    """`names` is equal for candidates that are the same name in the same text, whatever their labels."""
    probabilities, labels, every = found.base_probabilities.copy(), found.labels, np.arange(len(rows))

    def by_label(groups: np.ndarray, count: int, chosen: np.ndarray | slice = slice(None)) -> np.ndarray:
        """The sum of the chosen candidates' probabilities, as [group, label]."""
        cells = groups[chosen].astype(np.int64) * label_count + labels[chosen]
        return np.bincount(cells, probabilities[chosen], count * label_count).reshape(count, label_count)

    def own_and_all(sums: np.ndarray, groups: np.ndarray, chosen: np.ndarray = every) -> np.ndarray:
        return np.stack([sums[groups, labels[chosen]], sums.sum(axis=1)[groups]])

    name_numbers, leaders = number_distinct(names)
    of_names = by_label(name_numbers, len(leaders))
    own, total = of_name = own_and_all(of_names, name_numbers)
    rows[:, Kind.NAME_SHARE], rows[:, Kind.NAME_TOTAL] = 2 * own / (total + 0.1), np.log1p(total)

    documents = texts.document_of(found.firsts)
    for column, tokens in ((Kind.FIRST_TOKEN, found.firsts), (Kind.LAST_TOKEN, found.ends - 1)):
        groups, firsts = number_distinct(texts.identities(tokens, tokens + 1, 0))
        own, total = own_and_all(by_label(groups, len(firsts)), groups) - of_name
        rows[:, column] = 2 * (2 * own - total) / (np.abs(total) + 1)
    own, total = own_and_all(by_label(documents, documents[-1] + 1), documents) - of_name
    rows[:, Kind.TEXT_SHARE] = 2 * own / (np.abs(total) + 1)

    long_ends = texts.acronyms[3]
    if not len(long_ends):
        return
    shorts, longs = (texts.identities(*form, 0) for form in (texts.acronyms[:2], texts.acronyms[2:]))
    closing = index_in(long_ends, found.ends)
    of_definitions = by_label(closing, len(shorts), np.flatnonzero(closing >= 0))
    defined = index_in(shorts, names)
    chosen = np.flatnonzero(defined >= 0)
    own, total = own_and_all(of_definitions, defined[chosen], chosen)
    rows[chosen, Kind.HAS_DEFINITION] = 1
    rows[chosen, Kind.DEFINITION_OWN], rows[chosen, Kind.DEFINITION_RIVAL] = 2 * own, 2 * (total - own)

    acronyms = np.r_[index_in(names[leaders], shorts), -1][index_in(longs, names)]
    chosen = np.flatnonzero(acronyms >= 0)
    own, total = own_and_all(of_names, acronyms[chosen], chosen)
    rows[chosen, Kind.ACRONYM_OWN], rows[chosen, Kind.ACRONYM_RIVAL] = np.log1p(own), np.log1p(total - own)
