"""run.json: how a run was made, and from what."""

import uuid
from dataclasses import asdict, dataclass, field
from typing import Any

from medline_mm.sources.medline.sections import ENGLISH, Sections
from medline_mm.support.errors import InputError

FORMAT = "medline-mm run"
FORMAT_VERSION = 1


@dataclass
class Input:
    """A file that was read. `counts` are of its content, before any revision."""

    location: str
    md5: str
    size: int
    modified_ns: int | None
    part: str
    counts: dict[str, int]


@dataclass
class Manifest:
    model: dict[str, Any]
    options: dict[str, Any]
    run_id: str = field(default_factory=lambda: uuid.uuid4().hex)
    inputs: list[Input] = field(default_factory=list)  # in the order in which they apply
    failed: list[str] = field(default_factory=list)  # why, for each file that the last extract left out
    variants: dict[str, Any] | None = None  # the options of the variants job, once it has run
    lexicons: list[dict[str, Any]] = field(default_factory=list)  # what the link job was given

    @property
    def sections(self) -> Sections:
        return Sections.of(self.model.get("language", ENGLISH), self.options.get("sections"))

    def to_json(self) -> dict[str, Any]:
        return {"format": FORMAT, "format_version": FORMAT_VERSION, **asdict(self)}

    @classmethod
    def from_json(cls, content: Any, source: str) -> "Manifest":
        if not isinstance(content, dict) or content.get("format") != FORMAT:
            raise InputError(f"{source}: not written by medline-mm, so this folder is left alone")
        if content.get("format_version") != FORMAT_VERSION:
            raise InputError(f"{source}: written by a newer medline-mm; upgrade to open it")
        try:
            known = {name: content[name] for name in cls.__dataclass_fields__ if name in content}
            known["inputs"] = [Input(**entry) for entry in content["inputs"]]
            return cls(**known)
        except (KeyError, TypeError) as error:
            raise InputError(f"{source}: damaged ({error})") from error
