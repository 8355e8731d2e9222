# `make run` and `make test` do all their own set-up, in .venv. PYTHON=PATH chooses its interpreter.
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL ?= $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: run test lint bench snapshots

run: $(VENV)/.serving
	$(BIN)/mtrouter serve $(ARGS)

# One worker more than two cores, because many tests wait for a server or a timeout.
test: $(VENV)/.test
	$(BIN)/pytest --numprocesses 3 --dist loadfile -rsfE $(ARGS)

# mypy and import-linter need the directories to be in a package named mtrouter, as they do once installed.
lint: $(VENV)/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	rm -rf build/typing && mkdir -p build/typing/mtrouter
	cp -R bench edge kernels models router edge/api/* build/typing/mtrouter
	cd build/typing/mtrouter && rm -r edge/api
	cd build/typing && $(abspath $(BIN))/lint-imports --no-cache --no-logo ../../pyproject.toml
	cd build/typing && $(abspath $(BIN))/mypy --config-file ../../pyproject.toml --cache-dir ../../.mypy_cache mtrouter

bench: $(VENV)/.peers
	$(BIN)/pytest tests/performance $(ARGS)

# After a deliberate change to the HTTP API, the CLI or the settings.
snapshots: $(VENV)/.test
	PYTHONPATH=tests $(BIN)/python -m contract.interfaces

$(BIN)/python:
	.ci/create-venv $(VENV)

$(VENV)/.serving: pyproject.toml | $(BIN)/python
	$(INSTALL) --editable .
	touch $@

$(VENV)/.test $(VENV)/.peers: $(VENV)/.%: pyproject.toml | $(BIN)/python
	$(INSTALL) --editable '.[test,$*]'
	touch $@
