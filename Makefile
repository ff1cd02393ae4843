PYTHON ?= python3
BIN := .venv/bin
# The outside data: training texts for `make model`, measuring sets for `make bench`.
DATA ?=
DATA_OPTION := $(if $(DATA),--data "$(DATA)")

.PHONY: install run test lint lint-python lint-js format bench model

install: .venv/installed

run: install
	@$(BIN)/sidecat start
	@$(BIN)/sidecat setup

test: .venv/installed-dev
	@command -v chromium >/dev/null || { echo "The tests need the system package chromium."; exit 1; }
	@command -v firefox-esr >/dev/null || command -v firefox >/dev/null \
		|| { echo "The tests need the system package firefox-esr."; exit 1; }
	$(BIN)/pytest -ra

lint: lint-python lint-js

lint-python: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

lint-js: node_modules/installed
	npx biome check --error-on-warnings
	npx tsc

format: .venv/installed-dev node_modules/installed
	$(BIN)/ruff format
	$(BIN)/ruff check --fix
	npx biome check --write

# ONLY="speed topics" runs some of them.
bench: .venv/installed-dev .venv/installed-bench
	$(BIN)/python -m benchmarks $(DATA_OPTION) $(ONLY)

# Keeping freed memory and using huge pages spares PyTorch most of its page faults.
model: .venv/installed-train
	PYTHONPATH=models THP_MEM_ALLOC_ENABLE=1 MALLOC_TRIM_THRESHOLD_=4000000000 MALLOC_MMAP_THRESHOLD_=1000000000 \
		$(BIN)/python -m recipe $(DATA_OPTION) $(if $(MODEL_OUT),--out "$(MODEL_OUT)")

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --editable .
	touch $@

.venv/installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --editable ".[$*]"
	touch $@ .venv/installed

node_modules/installed: package-lock.json
	npm ci
	touch $@
