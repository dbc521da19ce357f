import argparse
import tempfile
from importlib import import_module
from pathlib import Path

SUITES = ["jobs", "models", "texts", "acronyms", "load", "web"]
LONG_SUITES = ["scale"]  # run only when named

parser = argparse.ArgumentParser(
    prog="make bench ARGS=", description="Measure speed and memory beside peers."
)
parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(SUITES + LONG_SUITES)}")
parser.add_argument("--data", type=Path, default=Path("../shared/data"))
parser.add_argument("--files", type=int, default=20, help="copies of the bulk files to read (default: 20)")
parser.add_argument(
    "--vocabulary", type=Path, help="the one to link to (default: that of the run's headings)"
)
parser.add_argument("--scratch", type=Path, help="a folder to keep made files in (default: a temporary one)")
options = parser.parse_args()

with tempfile.TemporaryDirectory(prefix="medline-mm-bench-") as temporary:
    options.scratch = (options.scratch or Path(temporary)).resolve()
    options.scratch.mkdir(parents=True, exist_ok=True)
    for suite in options.suites or SUITES:
        print(f"\n== {suite} ==", flush=True)
        import_module(f"benchmarks.{suite}").run(options)
