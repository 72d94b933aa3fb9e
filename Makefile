PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
LOWEST ?= .venv-lowest
OTHER_PYTHONS ?=

.PHONY: audit test test-lowest test-all lint docs record mutate

audit: $(VENV)/installed
	@$(BIN)/learnlaws audit

# A file's tests share a worker, so that each lemma is proved once.
test: $(VENV)/installed
	$(BIN)/pytest -n auto --dist loadfile

test-lowest: $(LOWEST)/lowest
	$(LOWEST)/bin/pytest -n auto --dist loadfile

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

test-all: lint test test-lowest
	$(BIN)/pytest -n auto --dist worksteal -m slow
	for other in $(OTHER_PYTHONS); do \
		$(MAKE) test PYTHON=$$other VENV=.venv-$$(basename $$other) || exit; \
	done

$(VENV)/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@

# The lowest versions that a user can install. They override the development tools' own demands,
# which would otherwise lift numpy, scipy and rich off their floors.
$(LOWEST)/lowest: pyproject.toml
	$(PYTHON) -m venv --clear $(LOWEST)
	$(LOWEST)/bin/python -m pip install --quiet uv
	$(LOWEST)/bin/uv pip compile --quiet --python $(LOWEST) --resolution lowest-direct \
		--extra all pyproject.toml --output-file $(LOWEST)/floors.txt
	$(LOWEST)/bin/uv pip install --quiet --python $(LOWEST) --resolution lowest-direct \
		--overrides $(LOWEST)/floors.txt --editable '.[dev]'
	@touch $@
