PYTHON ?= python3

# Tests and benchmarks start pbp many times. Without bytecode, each start compiles all of it again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint bench

demo: .venv-demo/.ready
	.venv-demo/bin/pbp demo

test: .venv/.ready
	.venv/bin/pytest -q -n auto $(ONLY)

lint: .venv/.ready
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy --strict pbp rules
	.venv/bin/lint-imports

bench: .venv/.ready
	.venv/bin/python -m bench.speed $(ONLY)

.venv-demo/.ready: pyproject.toml
	$(PYTHON) -m venv .venv-demo
	.venv-demo/bin/pip install -q -e .
	touch $@

.venv/.ready: pyproject.toml
	$(PYTHON) -m venv .venv
	.venv/bin/pip install -q -e '.[test,lint]'
	touch $@
