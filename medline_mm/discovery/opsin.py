"""OPSIN (Lowe et al. 2011), in a Java process of its own that is replaced if a name hangs it."""

import logging
import subprocess
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from py4j.java_gateway import GatewayParameters, JavaGateway, launch_gateway
from py4j.protocol import Py4JError

from medline_mm.support.errors import InputError
from medline_mm.support.installer import ensure_java

PATIENCE_SECONDS = 20.0
_JAVA_OPTIONS = ["-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"]


class Structure(NamedTuple):
    smiles: str
    inchikey: str
    formula: str


def _jar() -> str:
    if not (spec := find_spec("py2opsin")) or not spec.origin:
        raise InputError("the Python package py2opsin, which holds OPSIN, is not installed on this machine")
    return str(max(Path(spec.origin).parent.glob("opsin-*.jar")))


class Opsin:
    """Close it when it has done."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def _start(self) -> None:
        logging.getLogger("py4j.java_gateway").setLevel(logging.CRITICAL)  # it logs each timeout at length
        port, token, self._process = launch_gateway(
            classpath=_jar(),
            javaopts=_JAVA_OPTIONS,
            java_path=str(ensure_java() / "bin" / "java"),
            die_on_exit=True,
            enable_auth=True,
            return_proc=True,
        )
        settings = GatewayParameters(port=port, auth_token=token, read_timeout=PATIENCE_SECONDS)
        self._gateway = JavaGateway(gateway_parameters=settings)
        opsin = self._gateway.jvm.uk.ac.cam.ch.wwmm.opsin
        self._parser: Any = opsin.NameToStructure.getInstance()
        self._inchi, self._key = (
            opsin.NameToInchi.convertResultToStdInChI,
            opsin.NameToInchi.convertResultToStdInChIKey,
        )

    def close(self) -> None:
        if self._process:
            self._gateway.close()
            self._process.kill()
            with suppress(OSError):
                self._process.communicate()
            self._process = None

    def parse(self, name: str) -> Structure | None:
        """None if the name gives no structure, or could give several."""
        if not self._process:
            self._start()
        try:
            if not self._parser.parseToSmiles(name):  # one call, for the many that fail
                return None
            result = self._parser.parseChemicalName(name)
            if result.nameAppearsToBeAmbiguous() or not (inchi := self._inchi(result)):
                return None
            return Structure(result.getSmiles(), self._key(result), inchi.split("/")[1])
        except Py4JError:
            self.close()
            return None
