import subprocess
import sys
from pathlib import Path

# A request that fits the schema must succeed. What the schema cannot know is fixed here: the models on offer,
# a cutoff within the model's scale, and a name and a PMID of the run. Random bytes need not be a readable file.
SETTINGS = """
[checks.positive_data_acceptance]
expected-statuses = ["2xx"]

[parameters]
"path.name" = "dopamine"
"path.pmid" = 1
"path.model" = "markov"
"query.model" = "markov"
"body.model" = "markov"
"body.cutoff" = 1

[[operations]]
include-path = "/api/documents/read"
checks.positive_data_acceptance.expected-statuses = ["2xx", "400"]
"""
OPTIONS = "--checks all --phases examples,coverage,fuzzing --max-examples 8 --seed 1"


def test_schemathesis_finds_no_fault(on_folder, tmp_path):
    (tmp_path / "schemathesis.toml").write_text(SETTINGS)
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{on_folder.base_url}openapi.json"]

    result = subprocess.run([*command, *OPTIONS.split()], cwd=tmp_path, capture_output=True, text=True)

    assert result.returncode == 0, result.stdout + result.stderr
