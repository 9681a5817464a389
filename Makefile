PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: demo test test-install lint benchmark

demo: $(READY)
	$(BIN)/svmlab demo

test: $(READY)
	$(BIN)/pytest -q -n auto --dist loadfile

test-install: $(READY)
	$(BIN)/pytest -q -m installs

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	for checks in solutions/*/checks.py; do $(BIN)/mypy $$checks || exit 1; done

benchmark: $(READY)
	$(BIN)/python -m benchmarks

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
