PYTHON ?= python3
UV := .tools/bin/uv
READY := .venv/.ready

.PHONY: setup run test headlines lint benchmark

setup: $(READY)

run: $(READY)
	@.venv/bin/gradrank run

test: $(READY)
	.venv/bin/pytest -n 2 --dist loadfile $(ARGS)

headlines: $(READY)
	.venv/bin/pytest -m headlines

lint: $(READY)
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

benchmark: $(READY)
	.venv/bin/python -m benchmarks $(ARGS)

# uv gets its own environment, since `uv sync` removes whatever the lock does not list.
$(UV):
	@$(PYTHON) -m venv .tools >&2
	@.tools/bin/pip install --quiet --disable-pip-version-check uv >&2

$(READY): pyproject.toml uv.lock | $(UV)
	@echo "Installing the locked dependencies into .venv" >&2
	@$(UV) sync --quiet --frozen --all-extras --compile-bytecode --python .tools/bin/python >&2
	@touch $@
