PYTHON ?= python3
VENV ?= .venv
PINS := autograder/authoring/templates/requirements.txt

.PHONY: grade test pythons golden lint build benchmark

grade: $(VENV)/installed
	$(VENV)/bin/autograder grade solution --output results.json

# Without worksteal, one worker is left with all the slow tests.
test: $(VENV)/installed
	$(VENV)/bin/python -m pytest -n auto --dist worksteal $(ARGS)

pythons:
	scripts/pythons $(ARGS)

golden: $(VENV)/installed
	RENEW_GOLDEN=1 $(VENV)/bin/python -m pytest tests/test_golden.py

lint: $(VENV)/installed
	$(VENV)/bin/flake8
	$(VENV)/bin/lint-imports --no-cache
	PATH="$(abspath $(VENV))/bin:$$PATH" scripts/typecheck

build: $(VENV)/installed
	$(VENV)/bin/autograder build

benchmark: $(VENV)/installed
	$(VENV)/bin/python scripts/benchmark.py $(ARGS)

$(VENV)/installed: pyproject.toml $(PINS)
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/python -m pip install --quiet --constraint $(PINS) --editable '.[dev]'
	$(VENV)/bin/python -m compileall -q autograder
	touch $@
