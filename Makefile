# Each target builds the virtual environment that it needs. On Windows, use the pip lines in the README.
PYTHON ?= python3
APP := .venv
DEV := .venv-dev
NEWEST := .venv-newest
CONDA ?= micromamba
BINARY := --quiet --only-binary :all:
# Files go in their own order, which starts with the slow browser tests and so leaves no core idle at the end.
PYTEST = pytest -n 2 --dist loadfile --no-loadscope-reorder $(ARGS)
OWN_FILES = $(addprefix --with ,$(WITH))
BENCHMARKS := $(filter-out bare%,$(basename $(notdir $(wildcard benchmarks/*.py))))

.PHONY: serve site notebooks test lint lint-scripts benchmarks browser wheel test-lowest test-newest test-hosts test-python

serve: $(APP)/installed
	$(if $(WITH),$(APP)/bin/playground serve $(OWN_FILES),$(APP)/bin/panel serve apps/ --address localhost) $(ARGS)

site: $(APP)/installed
	$(if $(findstring --notebooks,$(ARGS)),$(APP)/bin/python -m pip install --quiet --constraint constraints.txt --editable '.[lite]')
	$(APP)/bin/playground site out $(OWN_FILES) $(ARGS)

notebooks: $(DEV)/installed
	$(DEV)/bin/jupyter lab notebooks/ $(ARGS)

test: browser
	$(DEV)/bin/python -m $(PYTEST)

# Installs a wheel outside the checkout and uses it. FROM=git installs the last commit from a git URL.
wheel: browser
	PLAYGROUND_FROM=$(FROM) $(DEV)/bin/python -m pytest -n 0 tests/browser/installed.py $(ARGS)

# The tests on the lowest versions that pyproject.toml allows.
test-lowest:
	$(PYTHON) -m venv --clear .venv-lowest
	grep -oE '"[a-z_-]+>=[0-9.]+' pyproject.toml | sed 's/"//; s/>=/==/' > .venv-lowest/lowest.txt
	.venv-lowest/bin/python -m pip install $(BINARY) --constraint .venv-lowest/lowest.txt --editable '.[dev]'
	.venv-lowest/bin/python -m $(PYTEST)

# What a user's `pip install` gets: the newest Panel and Bokeh, which need a newer Python than the pinned ones.
# It comes from conda-forge. CONDA=conda or CONDA=mamba works too.
test-newest: browser
	test -x $(NEWEST)/bin/python || $(CONDA) create --quiet --yes --prefix $(CURDIR)/$(NEWEST) --override-channels --channel conda-forge python=3.14 pip
	$(NEWEST)/bin/python -m pip install $(BINARY) --quiet --no-compile --upgrade panel bokeh hypothesis playwright pytest --editable .
	$(NEWEST)/bin/python -m pip list --format freeze | grep -E '^(bokeh|panel)=='
	$(NEWEST)/bin/python -m pytest tests/ui tests/core/test_position.py -k 'not mypy' tests/browser/test_play.py::test_the_whole_story $(ARGS)

# A real JupyterHub, whose servers have no Playground, and marimo. Needs Node.js.
test-hosts: browser
	$(PYTHON) -m venv .venv-hub && .venv-hub/bin/python -m pip install --quiet jupyterhub jupyterlab
	npm install --prefix .venv-hub --no-audit --no-fund --ignore-scripts configurable-http-proxy@4
	$(PYTHON) -m venv .venv-marimo && .venv-marimo/bin/python -m pip install --quiet marimo --editable .
	$(DEV)/bin/python -m pytest -n 0 tests/browser/hosts.py $(ARGS)

# The tests on another Python, with the newest versions: make test-python PYTHON=python3.14
test-python:
	$(PYTHON) -m venv --clear .venv-python
	.venv-python/bin/python -m pip install $(BINARY) --editable '.[dev]'
	.venv-python/bin/python -m $(PYTEST)

lint: $(DEV)/installed lint-scripts
	$(DEV)/bin/ruff check .
	$(DEV)/bin/ruff format --check .
	$(DEV)/bin/mypy
	$(DEV)/bin/lint-imports

# Needs Node.js 20 or later. tsconfig.json lists the scripts that are left out.
lint-scripts: node_modules/installed
	node_modules/.bin/eslint --max-warnings 0
	node tools/check-types.mjs

node_modules/installed: package.json package-lock.json
	npm ci --prefer-offline --ignore-scripts --no-audit --no-fund
	touch $@

benchmarks: browser
	$(DEV)/bin/python -m pip install --quiet --constraint constraints.txt --editable '.[benchmarks]'
	$(DEV)/bin/python -m pip install --quiet --no-deps aima3  # it pins a networkx of 2016, which its mdp does not use
	for name in $(BENCHMARKS); do $(DEV)/bin/python -m benchmarks.$$name || exit; done

browser: $(DEV)/installed
	$(DEV)/bin/python -m tests.browser.chromium
	$(DEV)/bin/python -m tests.browser.nginx
	$(DEV)/bin/python -m tests.browser.firefox

$(DEV)/installed: EXTRAS := [dev]
$(APP)/installed $(DEV)/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Playground needs Python 3.11 or later: make PYTHON=python3.12 ...")'
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --no-compile --constraint constraints.txt --editable '.$(EXTRAS)'
	touch $@
