"""Rebuilds the shipped models from the data folder. `make models` runs it."""

import argparse
import sys
from pathlib import Path

from medline_mm import models
from medline_mm.support.errors import InputError
from scripts.biomed_model import build_biomed
from scripts.crf_models import build_crf
from scripts.hyphen_model import build_hyphens
from scripts.jnlpba_models import build_jnlpba_crf, build_jnlpba_hmm
from scripts.linker_model import build_linker
from scripts.markov_models import build_markov, build_markov_plus
from scripts.quaero_models import build_quaero
from scripts.relation_model import build_relations

BUILDERS = {
    "hyphens": build_hyphens,
    "markov": build_markov,
    "markov-plus": build_markov_plus,
    "crf": build_crf,
    "biomed": build_biomed,
    "linker": build_linker,
    "relations": build_relations,
    "jnlpba-hmm": build_jnlpba_hmm,
    "jnlpba-crf": build_jnlpba_crf,
    "quaero": build_quaero,
}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data", type=Path, help="the folder that holds books/, lexicons/, corpora/, medline/ and others"
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(BUILDERS)} (default: all)")
    parser.add_argument("--output", type=Path, default=models.FOLDER, help="default: the package's models/")
    arguments = parser.parse_intermixed_args()
    if unknown := [name for name in arguments.names if name not in BUILDERS]:
        parser.error(f"no model is called {unknown[0]}; choose from {', '.join(BUILDERS)}")
    arguments.output.mkdir(parents=True, exist_ok=True)
    try:
        for name in arguments.names or BUILDERS:
            BUILDERS[name](arguments.data, arguments.output)
    except InputError as error:
        sys.exit(f"build_models: {error}")
