"""What the relation model is made from. docs/methods/relations.md gives the reasons."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path

import numpy as np

from medline_mm.annotate.documents import annotate_documents
from medline_mm.annotate.relations import examples_of, train_on
from medline_mm.models import load_model
from medline_mm.models.readers import concept_linker
from medline_mm.relations.pairs import OTHER_KIND
from medline_mm.relations.training import NONE, Instances
from medline_mm.sources.medline.read import read_batches
from medline_mm.text.document import Document, Relation
from medline_mm.text.labels import CHEMICAL, DISEASE, GENE
from medline_mm.text.relation_types import ASSOCIATION, BIND, NEGATIVE, POSITIVE, RELATED_KINDS
from scripts.biomed_model import training_documents
from scripts.linker_model import full_vocabulary

# DrugProt's other types, of parts, products and substrates, are associations.
_DRUGPROT = {
    **dict.fromkeys(["ACTIVATOR", "AGONIST", "AGONIST-ACTIVATOR", "INDIRECT-UPREGULATOR"], POSITIVE),
    **dict.fromkeys(["INHIBITOR", "ANTAGONIST", "AGONIST-INHIBITOR", "INDIRECT-DOWNREGULATOR"], NEGATIVE),
    "DIRECT-REGULATOR": BIND,
}
# The qualifiers of a chemical's heading and of a disease's.
_QUALIFIERS = {
    POSITIVE: ({"adverse effects", "toxicity", "poisoning"}, {"chemically induced"}),
    NEGATIVE: ({"therapeutic use", "administration & dosage"}, {"drug therapy", "prevention & control"}),
}


def _indexed_relations(headings: Sequence[dict]) -> Iterator[Relation]:
    for chemical, disease in product((one for one in headings if one["qualifiers"]), repeat=2):
        types = [
            name
            for name, (of_chemical, of_disease) in _QUALIFIERS.items()
            if of_chemical.intersection(chemical["qualifiers"])
            and of_disease.intersection(disease["qualifiers"])
        ]
        if len(types) == 1:
            yield Relation(chemical["identifier"], disease["identifier"], types[0])


def weakly_labelled(data: Path, medline: Sequence[Document]) -> list[Document]:
    """The citations whose qualifiers say that a chemical causes or treats a disease."""
    relations = {
        str(row["pmid"]): list(_indexed_relations(row["headings"] or ()))
        for file in sorted((data / "medline/bulk").iterdir())
        for batch in read_batches(file)
        for row in batch.select(["pmid", "headings"]).to_pylist()
    }
    wanted = [document for document in medline if relations.get(document.id)]
    tagged = annotate_documents(wanted, load_model("biomed"), concept_linker(full_vocabulary()))
    return [document._replace(relations=relations[document.id]) for document in tagged]


def _instances(documents: Sequence[Document], other_kind: str) -> Instances:
    """Those of a chemical and the other kind."""
    examples = examples_of(documents)
    kinds = examples.candidates.pair_kinds[examples.candidates.instance_pairs]
    wanted = RELATED_KINDS.index(CHEMICAL) * OTHER_KIND + RELATED_KINDS.index(other_kind)
    return examples.instances().where(kinds == wanted)


def pooled_heads(data: Path, corpora: Mapping[str, Sequence[Document]]) -> np.ndarray:
    """Each head learns only from the corpora that mark what it tells apart."""
    renamed = [
        one._replace(
            relations=[own._replace(type=_DRUGPROT.get(own.type, ASSOCIATION)) for own in one.relations]
        )
        for one in corpora["DrugProt"]
    ]
    drugprot, induced = _instances(renamed, GENE), _instances(corpora["BC5CDR"], DISEASE)
    indexed = _instances(weakly_labelled(data, corpora["MEDLINE"]), DISEASE)
    of_genes, of_induced, of_indexed = (own.where(own.types != NONE) for own in (drugprot, induced, indexed))
    heads = [
        drugprot.head(None, 0.02),
        Instances.joined(of_genes, induced, of_indexed).head(POSITIVE, 0.03),
        Instances.joined(of_genes, of_induced, of_indexed).head(NEGATIVE, 0.03),
        of_genes.head(BIND, 0.03),
    ]
    return np.column_stack(heads)


def build_relations(data: Path, output: Path) -> None:
    corpora = training_documents(data)  # which asserts that none has an abstract of BioRED's test set
    model = train_on(corpora["BioRED"], pooled_heads(data, corpora))
    (output / "relations.model").write_bytes(model.to_file().to_bytes())
