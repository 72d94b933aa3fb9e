PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
OTHER_PYTHONS ?=

.PHONY: audit test test-all lint docs record mutate

audit: $(VENV)/installed
	@$(BIN)/learnlaws audit

test: $(VENV)/installed
	$(BIN)/pytest -n auto

lint: $(VENV)/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: $(VENV)/installed
	$(BIN)/python docs/generate.py

record: $(VENV)/installed
	$(BIN)/python -m learnlaws.proofs.recalling

mutate: $(VENV)/installed
	$(BIN)/python -m tests.mutation.run $(AREAS)

test-all: lint test
	$(BIN)/pytest -n auto -m slow
	for other in $(OTHER_PYTHONS); do \
		$(MAKE) test PYTHON=$$other VENV=.venv-$$(basename $$other) || exit; \
	done

$(VENV)/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@
