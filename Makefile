PYTHON ?= python3
BIN := .venv/bin
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo run test bench soak images screens catalogues

demo: .venv/has-demo
	$(BIN)/blackjack-bot demo

run: .venv/has-bot
	$(BIN)/blackjack-bot run

test: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q -n 3 --maxschedchunk 4 -rs -m "not slow"

bench: .venv/has-dev
	for each in pictures coach indexes simulate load counted_load languages badges tournament cup upgrade backup scale stress postgres; do $(BIN)/python -m benchmarks.$$each || exit 1; done

soak: .venv/has-dev
	$(BIN)/pytest -q -n 3 -m slow
	$(BIN)/python -m tests.soak 1000000
	$(BIN)/python -m tests.process.kills 200
	$(BIN)/pytest -q -n 3 --all-postgres -k postgres

catalogues: .venv/has-dev
	$(BIN)/python -m scripts.catalogues $(NEW)

# For one language or subject: make screens IN=de ONLY=table
screens: .venv/has-dev
	$(BIN)/pytest -q tests/screens --sheets screens --language $(or $(IN),en-US) -k "$(ONLY)"

images: .venv/has-dev
	$(BIN)/python -m scripts.images

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check $(PIP_FLAGS) -c constraints.txt -e ".$(if $(filter bot,$*),,[$*])"
	@touch $@
