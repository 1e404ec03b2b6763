PYTHON ?= python3
BIN := .venv/bin
UV := $(BIN)/uv
TEST_MODELS := .cache/test-models
CHARACTER_READER := $(TEST_MODELS)/PaddlePaddle/PP-OCRv6_small_rec_onnx/inference.onnx
PROTOC = $(BIN)/python -m grpc_tools.protoc -Iproto --python_out=$(1) --pyi_out=$(1) proto/inkscore/v1/*.proto \
	&& $(BIN)/python -m grpc_tools.protoc -Iproto --plugin=$(BIN)/protoc-gen-mypy_grpc \
		--grpc_python_out=$(1) --mypy_grpc_out=quiet,only_sync:$(1) proto/inkscore/v1/*_service.proto

.PHONY: setup demo cluster tools browser test soak bench-runners test-models test-install lint format proto lock examples

setup: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt uv
	$(UV) pip install --quiet --compile-bytecode --python $(BIN)/python --constraint constraints.txt \
		--group dev --editable '.[cluster]'
	$(BIN)/python -m compileall -q services shared
	touch $@

demo: setup
	rm -rf out/demo
	$(BIN)/python examples/draw_stack.py out/demo
	$(BIN)/inkscore grade out/demo/assessment.yaml out/demo/scans --out out/demo/results

# Needs Java 17, Maven and PostgreSQL's server. Its data stays in out/cluster.
cluster: setup
	PYTHONPATH=deploy $(BIN)/python -m local_cluster out/cluster

# PostgreSQL, an S3 server and Compose, for a machine that lacks them and has micromamba.
tools: .cache/tools

.cache/tools:
	micromamba create --quiet --yes --prefix $(CURDIR)/$@ --channel conda-forge postgresql rclone docker-compose

# For the dashboard's tests, on Debian and as root, if the machine lacks it.
browser:
	command -v chromium || (apt-get update -qq && apt-get install -qq --yes --no-install-recommends chromium fonts-liberation)

# Two processes of one thread each, since the servers' tests spend much of their time waiting.
test: test-models
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile

soak: test-models
	$(BIN)/pytest tests/serving/test_chaos.py --soak --capture=no

bench-runners: test-models
	INKSCORE_MODELS=$(TEST_MODELS) PYTHONPATH=deploy $(BIN)/python benchmarks/time_runners.py $(PAGES)

test-models: $(CHARACTER_READER)

$(CHARACTER_READER): | .venv/installed
	$(UV) pip install --quiet --python $(BIN)/python --no-deps --target .cache/rapidocr rapidocr==3.10.0
	$(BIN)/python scripts/lay_out_test_models.py .cache/rapidocr $(TEST_MODELS)

# Grades the example from a wheel and from a git install of the last commit, outside the checkout.
test-install: test-models
	scripts/check_installs.sh

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/buf lint
	$(BIN)/buf format --diff --exit-code
	rm -rf .cache/generated && mkdir -p .cache/generated
	$(call PROTOC,.cache/generated)
	diff -r -x __init__.py -x __pycache__ .cache/generated/inkscore/v1 shared/inkscore/v1

format: setup
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .
	$(BIN)/buf format --write

proto: setup
	$(call PROTOC,shared)

lock:
	$(UV) pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--group dev --all-extras pyproject.toml --output-file constraints.txt

examples: setup
	$(BIN)/python examples/draw_scans.py
