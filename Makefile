PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint dist web

# Repairs copies, so that the examples stay broken for the next run.
demo: $(VENV)/.product
	mkdir -p build/demo
	cp examples/*.java build/demo/
	$(BIN)/lenient-java check --compile build/demo; test $$? -eq 1
	$(BIN)/lenient-java fix --compile --all build/demo
	$(BIN)/lenient-java course examples/course/export --tests examples/course/tests --stand-ins --out build/course

# A file's tests stay in one process, since they share an editor or a server.
test: $(VENV)/.dev
	$(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=loadfile --no-loadscope-reorder --durations=10

lint: $(VENV)/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# For this machine's platform, or for those in TARGETS. It needs micromamba and Node; see docs/contributing/releasing.md.
dist: | $(BIN)/pip
	$(BIN)/python -m bundle $(TARGETS)

# The static page, in dist/web. It needs Node.
web: editors/web/node_modules/.package-lock.json
	cd editors/web && PYTHON="$(PYTHON)" npm run build

editors/web/node_modules/.package-lock.json: editors/web/package-lock.json
	cd editors/web && npm ci --ignore-scripts --no-audit --no-fund

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.product: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@ $(VENV)/.product
