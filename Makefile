# Each target builds the virtual environment that it needs. On Windows, use the pip lines in the README.
PYTHON ?= python3
APP := .venv
DEV := .venv-dev
BENCHMARKS := $(filter-out bare%,$(basename $(notdir $(wildcard benchmarks/*.py))))

.PHONY: serve notebooks test lint benchmarks browser

serve: $(APP)/installed
	$(APP)/bin/panel serve apps/ --address localhost $(ARGS)

notebooks: $(DEV)/installed
	$(DEV)/bin/jupyter lab notebooks/ $(ARGS)

test: browser
	$(DEV)/bin/python -m pytest $(ARGS)

lint: $(DEV)/installed
	$(DEV)/bin/ruff check .
	$(DEV)/bin/ruff format --check .
	$(DEV)/bin/mypy
	$(DEV)/bin/lint-imports

benchmarks: browser
	$(DEV)/bin/python -m pip install --quiet --constraint constraints.txt --editable '.[benchmarks]'
	for name in $(BENCHMARKS); do $(DEV)/bin/python -m benchmarks.$$name || exit; done

browser: $(DEV)/installed
	$(DEV)/bin/python -m tests.browser.chromium

$(DEV)/installed: EXTRAS := [dev]
$(APP)/installed $(DEV)/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Playground needs Python 3.11 or later: make PYTHON=python3.12 ...")'
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --constraint constraints.txt --editable '.$(EXTRAS)'
	touch $@
