PYTHON ?= python3
OUTPUT ?= $(if $(INPUT),out/run,out/tour)
DATA ?= ../shared/data
ARGS ?=

BIN := .venv/bin
# The pinned versions have no wheels for Python 3.15 or Intel Macs. There pip takes the newest that have.
HAS_PINS := import platform, sys; sys.exit(sys.version_info >= (3, 15) or (sys.platform, platform.machine()) == ("darwin", "x86_64"))
PINS = $(shell $(BIN)/python -c '$(HAS_PINS)' && echo --constraint constraints.txt)
NEVER_COMPILED := duckdb,llvmlite,matplotlib,numba,numpy,pyarrow,py-rattler,scikit-learn,scipy
PIP = $(BIN)/python -m pip install --quiet --disable-pip-version-check --prefer-binary --only-binary $(NEVER_COMPILED)
QUICK_JVM := -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote

.PHONY: run test lint bench models setup

# Without an INPUT, it shows all that medline-mm does on made-up citations.
run: setup
ifdef INPUT
	@$(BIN)/medline-mm run $(INPUT) --output "$(OUTPUT)" $(ARGS)
else
	@$(BIN)/medline-mm vocabulary build examples/made-up-vocabulary.tsv --output out/made-up-vocabulary > /dev/null
	@$(BIN)/medline-mm run examples/made-up-drugs.xml --model biomed --vocabulary out/made-up-vocabulary --output "$(OUTPUT)" $(ARGS)
	@printf '\nWhat these made-up citations say causes acute kidney injury:\n'
	@$(BIN)/medline-mm query "$(OUTPUT)" relations concept="acute kidney injury" type=causes --format csv | cut -d, -f1-4
endif
	@echo "(First: source $(BIN)/activate)"

# Two processes share the cores, and their many short-lived JVMs start quicker without the optimising compiler.
test: export OMP_NUM_THREADS = 1
test: export SPARK_SUBMIT_OPTS = $(QUICK_JVM)
test: export SPARK_LAUNCHER_OPTS = $(QUICK_JVM)
test: export SPARK_DAEMON_JAVA_OPTS = $(QUICK_JVM)
test: setup .venv/has-test
	$(BIN)/python -m pytest --numprocesses 2 --dist loadgroup $(ARGS)

lint: .venv/has-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy

bench: setup .venv/has-bench
	$(BIN)/python -m benchmarks --data "$(DATA)" $(ARGS)

models: .venv/has-package
	$(BIN)/python -m scripts.build_models "$(DATA)" $(ARGS)

setup: .venv/has-package
	@$(BIN)/medline-mm setup > /dev/null

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "medline-mm needs Python 3.11 or later: try PYTHON=python3.11")'
	@$(PYTHON) -m venv .venv

.venv/has-package: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into .venv; the first time takes a minute or two."
	@$(PIP) $(PINS) --editable .
	@touch $@

.venv/has-test .venv/has-bench: .venv/has-%: .venv/has-package
	@$(PIP) $(PINS) --editable ".[$*]"
	@touch $@
