# `make help` lists the targets. The runs are defined in notebooks/runs.yml.

PYTHON ?= python3
RUNS := $(shell sed -n 's/^\([a-z0-9-]*\):.*/\1/p' notebooks/runs.yml)

# The environment of environment.yml is used as it is. Anywhere else, .venv is made from the lock.
ifneq ($(and $(CONDA_PREFIX),$(wildcard $(CONDA_PREFIX)/bin/kmerspace)),)
BIN := $(CONDA_PREFIX)/bin
else
BIN := .venv/bin
SETUP := .venv/.installed
endif

.PHONY: all help setup status data test lab bench clean $(RUNS)

all: $(RUNS) ## execute every run whose data is here
	@$(BIN)/kmerspace status

$(RUNS): $(SETUP)
	@$(BIN)/kmerspace publish $@

# `make all` executes two runs at a time, since starting, compiling and drawing use one core. Their
# progress bars would overwrite each other. The largest runs take turns, to spare memory, and the
# overview, which reads the others' results, is last.
ifeq ($(filter-out all,$(MAKECMDGOALS)),)
MAKEFLAGS += -j2
export TQDM_DISABLE = 1
classification-ncbi-2022: classification-ncbi-2020
classification-ncbi-2024: classification-ncbi-2022
classification-ncbi-2024-all: classification-ncbi-2024
overview: $(filter-out overview,$(RUNS))
endif

setup: $(SETUP) ## create .venv, with Python 3.11 to 3.13

.venv/.installed: requirements.lock pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))' || \
		{ echo "Python 3.11 to 3.13 is needed. Name one: make PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet --no-deps --no-compile -r requirements.lock --editable .
	@.venv/bin/python -m compileall -qq -j0 .venv/lib || true  # on all cores; pip would use one
	@touch $@

status: $(SETUP) ## say which committed outputs are stale
	@$(BIN)/kmerspace status

data: $(SETUP) ## download the papers' datasets; DATASET=name takes one, FROM=folder copies them
	@$(BIN)/kmerspace data $${DATASET} $${FROM:+--from "$$FROM"}

test: $(SETUP) ## lint, check types and layers, and run the tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/pytest

lab: $(SETUP) ## open JupyterLab
	$(BIN)/jupyter lab notebooks

bench: $(SETUP) ## time kmerspace beside its peers; ONLY=name takes some
	$(BIN)/python -m benchmarks $${ONLY}

clean: ## remove stamps and caches; data/raw and out stay
	rm -rf .make dist benchmarks/work .mypy_cache .pytest_cache .ruff_cache figures/*/*.pdf

help: ## list targets and runs
	@sed -n 's/^\([a-z]*\):.*## /\1|/p' Makefile | awk -F '|' '{printf "  make %-8s %s\n", $$1, $$2}'
	@echo "Runs (make RUN executes one):"
	@printf '  %s\n' $(RUNS)
