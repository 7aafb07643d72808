PYTHON ?= python3
BIN := .venv/bin
PACKAGES := cli collector demo site store

.PHONY: demo test lint docs bench

demo: .venv/.installed
	$(BIN)/twinrun demo

test: .venv/.installed-dev tests/node/node_modules/.installed
	$(BIN)/pytest -n 3 --dist worksteal

# mypy knows the package by its folder's name, so it looks at the root through a link.
lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	mkdir -p .venv/typecheck && ln -sfn ../.. .venv/typecheck/twinrun
	cd .venv/typecheck && ../bin/mypy --config-file ../../pyproject.toml $(PACKAGES:%=-p twinrun.%)

docs: .venv/.installed-dev
	$(BIN)/python -m twinrun.store.browsing.schema_notes > docs/schema.md
	TWINRUN_WRITE_DOCS=1 $(BIN)/pytest --quiet tests/test_docs.py

bench: .venv/.installed-dev tests/node/node_modules/.installed benchmarks/node/node_modules/.installed
	$(BIN)/python benchmarks/run.py $(ONLY)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@ .venv/.installed

# Without Node, the tests that need it skip and say so.
%/node_modules/.installed: %/package.json
	if command -v npm >/dev/null; then \
		cd $* && npm install --ignore-scripts --no-package-lock --no-audit --no-fund && touch node_modules/.installed; \
	fi
