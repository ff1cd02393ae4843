PYTHON ?= python3
BIN := .venv/bin
# The outside data: training texts for `make model`, measuring sets for `make bench`.
DATA ?=
DATA_OPTION := $(if $(DATA),--data "$(DATA)")

.PHONY: install run test lint lint-python lint-js format bench model dist sign check-install

install: .venv/installed

run: install
	@$(BIN)/sidecat start
	@$(BIN)/sidecat setup

test: .venv/installed-dev
	@for program in chromium Xvfb xdotool openbox; do command -v $$program >/dev/null \
		|| { echo "The tests need the system package $$(echo $$program | tr X x)."; exit 1; }; done
	@command -v firefox-esr >/dev/null || command -v firefox >/dev/null \
		|| { echo "The tests need the system package firefox-esr."; exit 1; }
	$(BIN)/pytest -ra --numprocesses 2 --dist loadfile

lint: lint-python lint-js

lint-python: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python tools/api_types.py --check

lint-js: node_modules/installed
	npx biome check --error-on-warnings
	npx tsc

format: .venv/installed-dev node_modules/installed
	$(BIN)/ruff format
	$(BIN)/ruff check --fix
	$(BIN)/python tools/api_types.py
	npx biome check --write

# ONLY="speed topics" runs some of them.
bench: .venv/installed-dev .venv/installed-bench
	PYTHONPATH=models $(BIN)/python -m benchmarks $(DATA_OPTION) $(ONLY)

# Keeping freed memory and using huge pages spares PyTorch most of its page faults.
model: .venv/installed-train
	PYTHONPATH=models THP_MEM_ALLOC_ENABLE=1 MALLOC_TRIM_THRESHOLD_=4000000000 MALLOC_MMAP_THRESHOLD_=1000000000 \
		$(BIN)/python -m recipe $(DATA_OPTION) $(if $(MODEL_OUT),--out "$(MODEL_OUT)") $(ONLY)

dist: .venv/installed node_modules/installed
	rm -rf dist
	$(BIN)/python -m pip wheel --quiet --no-deps --wheel-dir dist .
	$(BIN)/python tools/zip_extension.py dist
	npx addons-linter dist/sidecat-firefox.zip

# Mozilla signs it, given a maintainer's keys from addons.mozilla.org.
sign:
	@test -n "$$WEB_EXT_API_KEY" -a -n "$$WEB_EXT_API_SECRET" \
		|| { echo "Set WEB_EXT_API_KEY and WEB_EXT_API_SECRET to your addons.mozilla.org API keys."; exit 1; }
	$(MAKE) dist
	$(BIN)/python -m zipfile --extract dist/sidecat-firefox.zip dist/firefox
	npx --yes web-ext@10 sign --channel unlisted --source-dir dist/firefox --artifacts-dir dist

# Linux only: it takes the network away with a namespace.
check-install: dist .venv/installed-dev
	bash tools/check_install.sh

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
