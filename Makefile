# The first Python that is new enough. `make PYTHON=/path/to/python` chooses another.
PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$python && break; done)
BIN := .venv/bin
LESSONS := threshold maxmin kmeans perceptron multiclass

.PHONY: demo setup test bench gallery

demo: setup
	$(BIN)/patrec site $(LESSONS) -o media/demo

setup: .venv/installed

test: .venv/installed-for-tests
	@$(BIN)/python -I patrec/system.py browser
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n auto

# `make bench ROWS="kmeans startup"` runs only those groups of rows.
bench: setup
	@$(BIN)/python tests/benchmarks/bench.py $(ROWS)

# The step of each default lesson that the gallery shows as a still.
STILL_threshold := 10
STILL_maxmin := 7
STILL_kmeans := 13
STILL_perceptron := 20
STILL_multiclass := 14

gallery: $(LESSONS:%=gallery-%)

gallery-%: setup
	$(BIN)/patrec render $* --style clip -o media/gallery/$*.gif
	$(BIN)/patrec render $* --step $(STILL_$*) -q 720p -o media/gallery/$*.png

# Compiled bytecode more than halves the time that Manim takes to load.
.venv/installed: pyproject.toml
	@test -n "$(PYTHON)" || { echo "patrec needs Python 3.11 or newer." >&2; exit 1; }
	@$(PYTHON) -I patrec/system.py graphics python
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --compile --editable .
	$(BIN)/python -m compileall -q patrec scenes
	@touch $@

.venv/installed-for-tests: .venv/installed
	$(BIN)/python -m pip install --quiet --compile --editable ".[dev,voice]"
	@touch $@
