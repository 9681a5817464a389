PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: demo test test-install test-windows lint benchmark

demo: $(READY)
	$(BIN)/svmlab demo

test: $(READY)
	$(BIN)/pytest -q -n auto --dist loadfile

test-install: $(READY)
	$(BIN)/pytest -q -m installs

test-windows: $(READY)
	bash tests/under_wine.sh

lint: $(READY)
	$(BIN)/ruff check .
	@# ruff skips a cell that starts with a magic, so the masters are read once more without that line.
	for master in solutions/*/*.ipynb; do grep -v '"%%supplied' $$master | $(BIN)/ruff check -q --stdin-filename $$master || exit 1; done
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	for checks in solutions/*/checks.py; do $(BIN)/mypy $$checks || exit 1; done

benchmark: $(READY)
	$(BIN)/python -m benchmarks

$(READY): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { \
	    echo "svmlab needs Python 3.11 or later, and $(PYTHON) is $$($(PYTHON) -V 2>&1)."; \
	    echo "Install a newer one and name it, as in: make $(MAKECMDGOALS) PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
