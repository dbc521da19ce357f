"""The model that chooses among a mention's candidates, and how it is stored."""

from typing import NamedTuple

from medline_mm.concepts.linking.senses import Senses
from medline_mm.sequence.reranking.reranker import Reranker
from medline_mm.support.model_file import ModelFile

KIND = "linker"
_STEPS = ("by_name", "in_context")


class LinkingModel(NamedTuple):
    senses: Senses
    by_name: Reranker
    in_context: Reranker
    cutoff: float
    # How often a mutation's gene is the right one, if it is in the same sentence and if it is not.
    gene_of_mutation: tuple[float, float]

    def to_file(self) -> ModelFile:
        arrays = {
            f"{step}/{name}": array
            for step in _STEPS
            for name, array in getattr(self, step)._asdict().items()
        }
        settings = {"cutoff": self.cutoff, "gene_of_mutation": self.gene_of_mutation}
        return ModelFile(KIND, settings, arrays | {"senses": self.senses.rows})

    @classmethod
    def from_file(cls, file: ModelFile) -> "LinkingModel":
        by_name, in_context = (
            Reranker(file.arrays[f"{step}/inner"], file.arrays[f"{step}/outer"]) for step in _STEPS
        )
        settings = file.settings
        return cls(
            Senses(file.arrays["senses"]),
            by_name,
            in_context,
            settings["cutoff"],
            tuple(settings["gene_of_mutation"]),
        )
