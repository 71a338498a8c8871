PYTHON ?= python3
DEV := .venv/bin
RUN := .run/venv/bin
# The tests start many servers and workers, each of which would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run site test test-all test-site lint bench bulk compiled checkers dev clean

# Start the table on the compiled engine, and open it in a browser.
run:
	@$(PYTHON) tools/run.py

# Firecon as static files, in build/site. Only this and the linters need Node.
site: dev node_modules/pyodide/package.json
	$(DEV)/python tools/site/build.py

node_modules/pyodide/package.json: package-lock.json
	npm install --no-save --no-audit --no-fund --silent
	touch $@

# Tests often wait for a server or a browser, so there is one process more than there are cores.
PYTEST := -m pytest --dist worksteal -n $(shell $(PYTHON) -c "import os; print(os.cpu_count() + 1)")

# The tests, on the interpreted source, less a few long ones.
test: dev
	$(DEV)/python $(PYTEST) -m "not slow"

# Every test but the site's, on the compiled package. The debug allocator makes any use of freed
# memory a crash.
test-all: checkers
	PYTHONMALLOC=debug $(RUN)/python $(PYTEST) --ignore tests/site

test-site: site
	$(DEV)/python -m pytest --dist worksteal -n 2 tests/site

lint: dev
	$(DEV)/ruff check .
	$(DEV)/ruff format --check .
	$(DEV)/mypy
	$(DEV)/lint-imports

bench: checkers
	$(RUN)/python bench/speed.py
	$(RUN)/python bench/load.py
	$(RUN)/python bench/sharing.py
	$(RUN)/python bench/features.py
	$(RUN)/python bench/odds.py
	$(RUN)/python bench/scaling.py

bulk: checkers
	$(RUN)/python bench/random_play.py
	$(RUN)/python bench/strength.py
	$(RUN)/python bench/luck.py
	$(RUN)/python bench/sharpening.py
	$(RUN)/python bench/optimise.py
	$(RUN)/python bench/scenarios.py
	$(RUN)/python bench/systems_used.py
	$(RUN)/python bench/tricks.py
	$(RUN)/python bench/quick_search.py
	$(RUN)/python bench/other_fleets.py
	$(RUN)/python bench/admiral.py
	$(RUN)/python bench/ladder.py
	$(RUN)/python bench/galactica_scenarios.py
	$(RUN)/python bench/galactica_ladder.py
	$(RUN)/python bench/crash.py
	$(RUN)/python bench/soak.py

compiled:
	@$(PYTHON) tools/install.py

# What the tests and benchmarks need beside the compiled package, at the pinned versions.
checkers: compiled
	$(RUN)/python -m pip install --quiet --disable-pip-version-check -c requirements-dev.txt \
		distributed httpx hypothesis icepool jsonschema playwright pypdf pytest pytest-xdist

dev:
	@$(PYTHON) tools/install.py --dev

clean:
	rm -rf .venv .run node_modules
