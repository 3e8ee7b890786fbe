PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: demo test lint build bench clean

demo: build
	$(BIN)/motifcore run examples/data/Gm12878.CTCF.top500.w200.fa -o build/demo

# A process keeps one SIMD backend, so the kernel tests run again under each of the others.
test: lint
	$(BIN)/pytest
	for backend in $$($(BIN)/python -c 'from motifcore.kernels import BACKENDS; print(*BACKENDS[1:])'); do \
	    MOTIFCORE_SIMD=$$backend $(BIN)/pytest tests/kernels || exit 1; \
	done

lint: .venv/developing build
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	find motifcore plugins examples -name '*.pyx' -o -name '*.pxd' | xargs $(BIN)/cython-lint
	$(BIN)/mypy

bench: build
	$(BIN)/python -m bench

# Runs every time and rebuilds only what changed, so no binary is older than its source.
build: .venv/installed
	$(BIN)/python setup.py --quiet build_ext --inplace
	$(BIN)/python -m compileall -q motifcore plugins/motifcore_builtin

.venv/installed: pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --upgrade 'setuptools>=77' 'cython>=3.1' 'numpy>=2.2'
	@echo 'Compiling the kernels; this takes a minute or two.'
	$(BIN)/pip install --quiet --no-build-isolation --editable .
	touch $@

.venv/developing: .venv/installed
	$(BIN)/pip install --quiet --no-build-isolation --editable '.[dev]'
	touch $@

clean:
	rm -rf .venv build motifcore/headers motifcore/kernels/_[a-z]*/
	find motifcore plugins -name '*.so' -delete
