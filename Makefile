# Every target sets up .venv first, if it has to.
PYTHON ?= python3
BIN := .venv/bin
COMPILER := .venv/.compiler
RUNTIME := .venv/.runtime
DEV := .venv/.dev
NODE := .venv/node
PAGE_TOOLS := @biomejs/biome@2.6.11 typescript@7.1.2
# It returns at once, unless a kernel was edited.
COMPILE := $(BIN)/python -m strategy.solver.backend.toolchain
PIP_INSTALL := $(BIN)/python -m pip install --quiet

.PHONY: install tables records words certificates test lint browsers wheels platforms bench clean

install: $(RUNTIME)
	$(COMPILE)

tables: install
	$(BIN)/build-tables --replace --out data

records: install
	$(BIN)/build-tables --records --replace --out data

# The list of --game wordle, from SCOWL 2020.12.07, which is Debian 12's package `scowl`.
SCOWL ?= /usr/share/dict/scowl
words: install
	$(BIN)/python -m build_tables.wordle_list $(SCOWL) data/wordle.txt

# Each is the proof of a build. The tables are not kept; the last build proves that there is none.
CERTIFY = $(BIN)/build-tables --replace -o /dev/null --game $(1) --objective $(2) --certificate data/certificates/$(1)$(3).certificate
certificates: install
	$(call CERTIFY,mastermind,worst-case)
	$(call CERTIFY,mastermind,average,.average)
	$(call CERTIFY,bulls-and-cows,worst-case)
	$(call CERTIFY,bulls-and-cows,average,.average)
	$(BIN)/build-tables --replace -o /dev/null --length 5 --max-rounds 6 --certificate data/certificates/5-of-10.certificate; [ $$? = 1 ]

# The search's tests run again on kernels that check every index and invariant.
test: $(DEV)
	$(COMPILE) --all
	$(BIN)/pytest -n 2
	STRATEGY_KERNELS=checked $(BIN)/pytest -n 2 tests/strategy/solver/test_*.py tests/build_tables/methods

lint: $(DEV) $(NODE)/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(NODE)/node_modules/.bin/biome check --error-on-warnings
	$(NODE)/node_modules/.bin/tsc --project strategy/page/scripts

# `test` runs the page in Chromium. On Debian, these need firefox-esr, webkit2gtk-driver and xvfb.
IN_ANY_BROWSER := $(addprefix tests/strategy/page/test_,any_browser.py games.py site.py)
browsers: $(DEV)
	$(COMPILE)
	BROWSER_UNDER_TEST=firefox $(BIN)/pytest $(IN_ANY_BROWSER)
	BROWSER_UNDER_TEST=webkit $(BIN)/pytest $(IN_ANY_BROWSER)

# One for each platform, into dist/.
wheels: $(COMPILER)
	$(BIN)/python hatch_build.py

# The wheels' formats, and the wheels under wine and qemu. For one check: make platforms SYSTEMS=windows
platforms: wheels
	.ci/platforms/run $(BIN)/python $(SYSTEMS)

# To time peers too: make bench MMSTRAT=path/to/mmstrat MIKEMAG=path/to/mastermind
bench: install
	$(BIN)/python -m benchmarks.peers $(if $(MMSTRAT),--mmstrat "$(MMSTRAT)") $(if $(MIKEMAG),--mikemag "$(MIKEMAG)")

clean:
	rm -rf .venv dist strategy/solver/compiled .mypy_cache .pytest_cache .ruff_cache .hypothesis

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.12 ...")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

# What the build needs stays in .venv, to compile again after an edit.
$(COMPILER): pyproject.toml | $(BIN)/python
	$(BIN)/python -c 'import tomllib; print(*tomllib.load(open("$<", "rb"))["build-system"]["requires"], sep="\n")' > $@.txt
	$(PIP_INSTALL) --requirement $@.txt editables
	@touch $@

$(RUNTIME): $(COMPILER)
	$(PIP_INSTALL) --no-build-isolation --editable .
	$(BIN)/python -m compileall -q strategy build_tables
	@touch $@

$(DEV): $(COMPILER)
	$(PIP_INSTALL) --no-build-isolation --editable ".[dev]"
	$(BIN)/python -m compileall -q strategy build_tables
	@touch $@ $(RUNTIME)

$(NODE)/.installed: Makefile | $(BIN)/python
	npm install --prefix $(NODE) --no-package-lock --no-audit --no-fund --silent $(PAGE_TOOLS)
	@touch $@
