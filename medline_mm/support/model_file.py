"""The model file: a zip of one JSON header and NumPy arrays, with nothing in it that can run."""

import io
import json
import lzma
import zipfile
import zlib
from dataclasses import dataclass
from typing import Any

import numpy as np

from medline_mm.support.errors import InputError
from medline_mm.support.versions import Format

FORMAT: "Format[ModelFile]" = Format()
HEADER = "model.json"
MAX_UNPACKED_BYTES = 2 << 30


@dataclass(frozen=True)
class ModelFile:
    kind: str
    settings: dict[str, Any]
    arrays: dict[str, np.ndarray]

    def to_bytes(self) -> bytes:
        """The same model always gives the same bytes, so its digest identifies it."""
        header = {"format_version": FORMAT.version, "kind": self.kind, "settings": self.settings}
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            text = json.dumps(header, indent=1, sort_keys=True)
            archive.writestr(zipfile.ZipInfo(HEADER), text, zipfile.ZIP_DEFLATED)
            for name, array in sorted(self.arrays.items()):
                content = io.BytesIO()
                np.save(content, array, allow_pickle=False)
                archive.writestr(zipfile.ZipInfo(f"{name}.npy"), content.getvalue(), zipfile.ZIP_DEFLATED)
        return packed.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes, source: object) -> "ModelFile":
        try:
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                    raise InputError(f"{source}: unpacks to over {MAX_UNPACKED_BYTES >> 30} GB, the limit")
                header = json.loads(archive.read(HEADER))
                version = FORMAT.check(header["format_version"], source)
                arrays = {
                    name.removesuffix(".npy"): np.load(io.BytesIO(archive.read(name)), allow_pickle=False)
                    for name in archive.namelist()
                    if name != HEADER
                }
            return FORMAT.migrated(cls(header["kind"], header["settings"], arrays), version, source)
        except InputError:
            raise
        except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, KeyError, TypeError, ValueError) as error:
            raise InputError(f"{source}: not a model file from `medline-mm train`, or damaged") from error
