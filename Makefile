# Needs only Python 3.11 or newer. Each target installs what it needs into .tools and .venv.
PYTHON ?= python3
UV := .tools/bin/uv
BIN := .venv/bin
CACHED_PINS := services/cli/fieldnote/cli/stack
WEB := services/gateway/web
APP := services/gateway/fieldnote/gateway/app/index.html
NPM := PATH="$(CURDIR)/.tools/node/bin:$$PATH" npm --prefix $(WEB) --loglevel=error

# The extra that `make run` installs: gpu if an NVIDIA GPU answers. To choose: make run HARDWARE=cpu
HARDWARE ?= $(if $(shell nvidia-smi -L 2>/dev/null | grep '^GPU'),gpu,cpu)

# Without cached bytecode, every start of a service takes twice as long.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test fuzz chaos lint format web web-lint proto proto-check bench-setup lock
.NOTPARALLEL:

# The demo, left running. Options go in ARGS, such as ARGS="--port 8800".
run: .venv/$(HARDWARE:cpu=run).installed $(APP)
	$(BIN)/fieldnote demo $(ARGS)

test: web
	$(NPM) test
	$(BIN)/pytest $(ARGS)

# Over 200 faults under load. Options go in ARGS, such as ARGS="--seed 7 --faults 52".
chaos: .venv/dev.installed
	$(BIN)/python -m tests.chaos $(ARGS)

# A long run of Schemathesis over the HTTP API.
EXAMPLES ?= 200
SEED ?= 1
fuzz: web
	FUZZ_EXAMPLES=$(EXAMPLES) FUZZ_SEED=$(SEED) $(BIN)/pytest tests/integration/limits/test_fuzzing.py $(ARGS)

lint: .venv/dev.installed proto-check web-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: web
	$(NPM) run format
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

web: .venv/dev.installed $(APP)

web-lint: web
	$(BIN)/python scripts/write_openapi.py $(WEB)/openapi.json
	$(NPM) run types
	$(NPM) run lint

$(APP): $(wildcard $(WEB)/*.ts $(WEB)/*.html $(WEB)/package*.json) \
		$(shell find $(WEB)/src $(WEB)/public -type f ! -name schema.d.ts)
	$(BIN)/python scripts/build_web.py

proto-check: .venv/dev.installed
	$(BIN)/python scripts/generate_proto.py --check
	$(BIN)/buf lint proto
	$(BIN)/buf breaking proto --against proto/baseline.binpb

proto: .venv/dev.installed
	$(BIN)/python scripts/generate_proto.py
	$(BIN)/buf breaking proto --against proto/baseline.binpb
	$(BIN)/buf build proto --exclude-source-info -o proto/baseline.binpb

bench-setup: .venv/bench.installed $(APP)

# Pins that still fit are kept. To move them all: make lock ARGS=--upgrade
COMPILE = $(UV) pip compile --quiet --universal --python-version 3.11 --generate-hashes \
	--no-header --no-annotate $(ARGS)
AS_DEV := --constraints requirements/dev.txt
lock: | $(UV)
	$(COMPILE) pyproject.toml --extra cpu --group dev -o requirements/dev.txt
	$(COMPILE) pyproject.toml --extra cpu $(AS_DEV) -o requirements/run.txt
	$(COMPILE) pyproject.toml --extra gpu $(AS_DEV) -o requirements/gpu.txt
	$(COMPILE) pyproject.toml --extra cpu --group bench $(AS_DEV) -o requirements/bench.txt
	$(COMPILE) requirements/build.in -o requirements/build.txt
	$(COMPILE) requirements/uv.in $(AS_DEV) -o requirements/uv.txt
	$(COMPILE) requirements/onnxruntime.in --no-deps $(AS_DEV) -o $(CACHED_PINS)/onnxruntime.txt
	$(COMPILE) requirements/clouds.in --no-deps -o requirements/clouds.txt
	$(COMPILE) requirements/hindsight.in -o $(CACHED_PINS)/hindsight.txt

# Both builds of ONNX Runtime own one folder, so the other build goes first, with its marks.
OTHER_BUILD = $(if $(filter gpu,$*),onnxruntime,onnxruntime-gpu)
OTHER_MARKS = $(if $(filter gpu,$*),.venv/*.installed,.venv/gpu.installed)
.venv/%.installed: requirements/%.txt requirements/build.txt pyproject.toml | $(UV) $(BIN)/python
	rm -f $(OTHER_MARKS)
	$(UV) pip uninstall --quiet --python .venv $(OTHER_BUILD)
	$(UV) pip install --python .venv --require-hashes --no-deps -r $<
	$(UV) pip install --python .venv --build-constraints requirements/build.txt --no-deps -e .
	touch $@

$(BIN)/python: | $(UV)
	$(UV) venv --python $(PYTHON) --allow-existing .venv

$(UV): requirements/uv.txt
	sh scripts/fetch_uv.sh $(PYTHON)
	touch $@
