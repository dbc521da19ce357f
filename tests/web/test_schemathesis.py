import subprocess
import sys
from pathlib import Path

from medline_mm.web.explore.served_run import ServedRun
from medline_mm.web.service import Service
from medline_mm.web.tagging.taggers import Models
from tests.web.servers import serving

# A request that fits the schema must succeed, given a name, concept, label, meaning and PMID of the run.
# The one exception is that random bytes need not be a readable file.
SETTINGS = """
[checks.positive_data_acceptance]
expected-statuses = ["2xx"]

[parameters]
"path.name" = "dopamine"
"path.pmid" = 1
"query.meaning" = 1
"query.label" = "chemical"
"query.subject" = "cisplatin"
"query.object" = "dopamine"
"path.concept" = "dopamine"
"query.concept" = ["dopamine"]

[[operations]]
include-path = "/api/documents/read"
checks.positive_data_acceptance.expected-statuses = ["2xx", "400"]

# These share their parameters with /api/selection/trend, which gets every boundary value of each.
[[operations]]
include-path-regex = "/api/selection/(relations|strategy|together|citations|download)"
phases.coverage.enabled = false
"""
OPTIONS = "--checks all --phases examples,coverage,fuzzing --max-examples 8 --seed 1"


def test_schemathesis_finds_no_fault(concept_run, tmp_path):
    (tmp_path / "schemathesis.toml").write_text(SETTINGS)
    # This model takes any cutoff, where others take only probabilities.
    with serving(Service(Models(["markov"]), ServedRun(str(concept_run)))) as client:
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{client.base_url}openapi.json"]
        result = subprocess.run([*command, *OPTIONS.split()], cwd=tmp_path, capture_output=True, text=True)

    assert result.returncode == 0, result.stdout + result.stderr
