PYTHON ?= python3
DEV := .venv/bin
RUN := .run/venv/bin

.PHONY: run test lint bench bulk compiled checkers clean

# Start the table on the compiled engine, and open it in a browser.
run: compiled
	@$(RUN)/firecon

# The tests, on the interpreted source.
test: .venv/installed
	$(DEV)/python -m pytest

lint: .venv/installed
	$(DEV)/ruff check .
	$(DEV)/ruff format --check .
	$(DEV)/mypy
	$(DEV)/lint-imports

bench: checkers
	$(RUN)/python bench/speed.py
	$(RUN)/python bench/load.py
	$(RUN)/python bench/sheets.py
	$(RUN)/python bench/odds.py
	$(RUN)/python bench/scaling.py

bulk: checkers
	$(RUN)/python bench/random_play.py
	$(RUN)/python bench/strength.py
	$(RUN)/python bench/admiral.py
	$(RUN)/python bench/ladder.py
	$(RUN)/python bench/galactica_ladder.py
	$(RUN)/python bench/crash.py

compiled:
	@$(PYTHON) tools/install.py .run/venv

# What the tests and benchmarks need beside the compiled package.
checkers: compiled
	$(RUN)/python -m pip install --quiet --disable-pip-version-check -c requirements-dev.txt \
		distributed httpx hypothesis icepool jsonschema playwright pypdf pytest

.venv/installed: pyproject.toml requirements-dev.txt
	$(PYTHON) -m venv .venv
	$(DEV)/python -m pip install --quiet --disable-pip-version-check -r requirements-dev.txt -e .
	touch $@

clean:
	rm -rf .venv .run node_modules
