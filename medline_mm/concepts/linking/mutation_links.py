"""A mutation's concept, which is made from its change and its gene."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from medline_mm.concepts.linking.mutations import dbsnp_identifier, normal_change
from medline_mm.concepts.linking.questions import Mentions, nearest_in_sentence
from medline_mm.text.document import Link
from medline_mm.text.labels import MUTATION


def mutation_links(
    mentions: Mentions, genes: pa.Table, scores: tuple[float, float]
) -> Iterator[tuple[int, Link]]:
    """A change belongs to the gene that is most often beside it, or else to the commonest.

    `genes` has the links of the genes that are no lists. `scores` are for those two cases.
    """
    indexes = np.flatnonzero(mentions.are(MUTATION))
    genes = genes.filter(
        np.isin(mentions.documents[genes["mention"].to_numpy()], mentions.documents[indexes])
    )
    places = genes["mention"].to_numpy()
    described = list(zip(genes["identifier"].to_pylist(), genes["preferred_name"].to_pylist(), strict=True))
    in_documents: dict[int, Counter[tuple[str, str]]] = defaultdict(Counter)
    for document, gene in zip(mentions.documents[places].tolist(), described, strict=True):
        in_documents[document][gene] += 1
    names = [mentions.distinct[name][0] for name in mentions.names[indexes].tolist()]
    changes = list(zip(mentions.documents[indexes].tolist(), map(normal_change, names), strict=True))
    votes: dict[tuple[int, str | None], Counter[tuple[str, str]]] = defaultdict(Counter)
    for change, beside in zip(changes, nearest_in_sentence(mentions, indexes, places).tolist(), strict=True):
        if beside >= 0:
            votes[change][described[beside]] += 1
    for index, name, (document, form) in zip(indexes.tolist(), names, changes, strict=True):
        if identifier := dbsnp_identifier(name):
            yield index, Link(identifier, identifier.partition(":")[2], "dbSNP", "exact", False, 1.0)
        elif form and (choice := votes.get((document, form)) or in_documents.get(document)):
            [((gene_identifier, symbol), _)] = choice.most_common(1)
            identifier = f"HGVS:{gene_identifier.removeprefix('NCBIGene:')}:{form}"
            score = scores[(document, form) not in votes]
            yield index, Link(identifier, f"{symbol} {form}", "HGVS", "mutation", False, score)
