"""run.json: how a run was made, from what, and which files it has."""

import uuid
from dataclasses import asdict, dataclass, field
from typing import Any

from medline_mm.formats.lexicons.terms import MESH
from medline_mm.sources.medline.sections import ENGLISH, Sections

FORMAT_NAME = "medline-mm run"
# The stamp of parts from before there were stamps.
UNSTAMPED = "version 1"


@dataclass
class Input:
    """A file that was read. `counts` are of its content, before any revision."""

    location: str
    md5: str
    size: int
    modified_ns: int | None
    part: str
    counts: dict[str, int]
    # Stands for the model, its options and the annotation code that gave the part's mentions.
    annotated_with: str = UNSTAMPED
    # Small files share a part. Each then has the first and the end position of its keys there.
    positions: list[int] | None = None

    @property
    def has_headings(self) -> bool:
        """Version 1 did not keep them."""
        return "headings" in self.counts


@dataclass
class Manifest:
    model: dict[str, Any]
    options: dict[str, Any]
    run_id: str = field(default_factory=lambda: uuid.uuid4().hex)
    inputs: list[Input] = field(default_factory=list)  # in the order in which they apply
    failed: list[str] = field(default_factory=list)  # why, for each file that the last extract left out
    variants: dict[str, Any] | None = None  # the options of the variants job, once it has run
    lexicons: list[dict[str, Any]] = field(default_factory=list)  # what the link job was given
    vocabulary: dict[str, Any] | None = None  # the `digest`, `bytes` and `sources` of the run's own
    relations: dict[str, Any] | None = (
        None  # the `name` of the relation model, and the `digest` of an own one
    )
    # For each of the `READING_TABLES` that the run has, a stamp for the vocabulary and models that made it.
    read_with: dict[str, str] = field(default_factory=dict)
    # The bytes of every Parquet file, by kind and part. Version 1 did not record them, which gives None.
    parts: dict[str, dict[str, int | None]] = field(default_factory=dict)

    @property
    def sections(self) -> Sections:
        return Sections.of(self.model.get("language", ENGLISH), self.options.get("sections"))

    @property
    def labels(self) -> tuple[str, ...]:
        """The model's. Version 1 did not record them, which gives none."""
        return tuple(self.model.get("labels", ()))

    @property
    def has_mesh(self) -> bool:
        """Whether that is among what the run's mentions are linked to."""
        if self.vocabulary:
            return any(source["name"].startswith(MESH) for source in self.vocabulary["sources"])
        return any(entry["lexicon"] == MESH for entry in self.lexicons)

    def to_json(self, version: int) -> dict[str, Any]:
        return {"format": FORMAT_NAME, "format_version": version, **asdict(self)}

    @classmethod
    def from_json(cls, content: dict[str, Any]) -> "Manifest":
        known = {name: content[name] for name in cls.__dataclass_fields__ if name in content}
        known["inputs"] = [Input(**entry) for entry in content["inputs"]]
        known["parts"] = {kind: dict(sizes) for kind, sizes in content["parts"].items()}
        return cls(**known)
