PYTHON ?= python3
DEV := .venv/bin
RUN := .run/venv/bin

.PHONY: run test lint bench bulk compiled clean

# Fight the default battle on the compiled engine.
run: compiled
	@$(RUN)/firecon battle siege-of-sol --report .run/siege-of-sol.html

# The tests, on the interpreted source.
test: .venv/installed
	$(DEV)/python -m pytest

lint: .venv/installed
	$(DEV)/ruff check .
	$(DEV)/ruff format --check .
	$(DEV)/mypy
	$(DEV)/lint-imports

bench: compiled
	$(RUN)/python bench/speed.py

bulk: compiled
	$(RUN)/python bench/random_play.py
	$(RUN)/python bench/strength.py

compiled:
	@$(PYTHON) tools/install.py .run/venv

.venv/installed: pyproject.toml requirements-dev.txt
	$(PYTHON) -m venv .venv
	$(DEV)/python -m pip install --quiet --disable-pip-version-check -r requirements-dev.txt -e .
	touch $@

clean:
	rm -rf .venv .run node_modules
