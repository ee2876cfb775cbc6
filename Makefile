PYTHON ?= python3
BIN := .venv/bin
DATA ?= ../shared
BENCHMARKS := $(basename $(notdir $(shell grep -l run_sections benchmarks/*.py | grep -v harness)))

.PHONY: demo test lint bench

demo: .venv/installed
	$(BIN)/corpusbuild run recipes/demo.toml

test: .venv/installed-dev
	$(BIN)/pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev
	for stage in $(BENCHMARKS); do \
		$(BIN)/python -m benchmarks.$$stage $(DATA) || exit; \
	done

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@ .venv/installed
