# The Python that .venv is made with. Left empty, a supported one is looked for.
PYTHON ?=
BIN := .venv/bin
# The outside data: training texts for `make model`, measuring sets for `make bench`.
DATA ?=
DATA_OPTION := $(if $(DATA),--data "$(DATA)")

.PHONY: install run test lint lint-python lint-js format bench model dist sign lock check-wheels check-install check-windows
.NOTPARALLEL:

install:
	@PYTHON="$(PYTHON)" sh tools/install.sh

# With one of the extras of pyproject.toml.
install-%:
	@PYTHON="$(PYTHON)" sh tools/install.sh $*

run: install
	@$(BIN)/sidecat start
	@$(BIN)/sidecat setup

test: install-dev
	@for program in chromium Xvfb xdotool openbox; do command -v $$program >/dev/null \
		|| { echo "The tests need the system package $$(echo $$program | tr X x)."; exit 1; }; done
	@command -v firefox-esr >/dev/null || command -v firefox >/dev/null \
		|| { echo "The tests need the system package firefox-esr."; exit 1; }
	$(BIN)/pytest -ra --numprocesses 2 --dist loadfile

lint: lint-python lint-js

lint-python: install-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python tools/api_types.py --check
	$(BIN)/python tools/command_help.py --check

lint-js: node_modules/installed
	npx biome check --error-on-warnings
	npx tsc

format: install-dev node_modules/installed
	$(BIN)/ruff format
	$(BIN)/ruff check --fix
	$(BIN)/python tools/api_types.py
	$(BIN)/python tools/command_help.py
	npx biome check --write

# ONLY="speed topics" runs some of them. Commands are timed with Python's cache of bytecode, as users have it.
bench: install-dev install-bench
	PYTHONDONTWRITEBYTECODE= PYTHONPATH=models $(BIN)/python -m benchmarks $(DATA_OPTION) $(ONLY)

# Keeping freed memory and using huge pages spares PyTorch most of its page faults.
model: install-train
	PYTHONPATH=models THP_MEM_ALLOC_ENABLE=1 MALLOC_TRIM_THRESHOLD_=4000000000 MALLOC_MMAP_THRESHOLD_=1000000000 \
		$(BIN)/python -m recipe $(DATA_OPTION) $(if $(MODEL_OUT),--out "$(MODEL_OUT)") $(if $(EFFORT),--effort $(EFFORT)) $(ONLY)

dist: install node_modules/installed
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

# Brings constraints.txt in line with pyproject.toml, and keeps every version that still fits.
# UPGRADE=--upgrade takes the newest of all, and UPGRADE="--upgrade-package numpy" of one.
UV ?= $(BIN)/uv
lock:
	@test -n "$$(command -v $(UV))" || { echo "This needs uv: run make install-dev, or name yours with UV=uv."; exit 1; }
	$(UV) pip compile pyproject.toml --extra dev --universal --python-version 3.11 --fork-strategy fewest --no-annotate \
		--quiet --custom-compile-command "make lock" --output-file constraints.txt $(UPGRADE)

check-wheels: install-dev
	$(BIN)/python tools/check_wheels.py

# Linux on x86-64 only, and not part of CI. docs/installing.md says what it needs and what it proves.
check-windows: install-dev
	bash tools/check_windows.sh

# Linux only: it takes the network away with a namespace.
check-install: dist install-dev
	bash tools/check_install.sh

node_modules/installed: package-lock.json
	npm ci
	touch $@
