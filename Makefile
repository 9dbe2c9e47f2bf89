# Every target sets up what it needs. Without uv on the PATH, one is installed into .uv/.
PYTHON ?= python3
UV := $(or $(shell command -v uv),.uv/bin/uv)
RUN := $(UV) run --frozen

.PHONY: chat dev test lint

chat: | $(UV)
	@$(RUN) --no-dev regulars chat $(ARGS)

dev: | $(UV)
	LANGGRAPH_CLI_NO_ANALYTICS=1 LANGGRAPH_NO_VERSION_CHECK=true $(RUN) langgraph dev $(ARGS)

test: | $(UV)
	$(RUN) pytest -n 2 --dist loadfile $(ARGS)

lint: | $(UV)
	$(UV) lock --check
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports

.uv/bin/uv:
	$(PYTHON) -m venv .uv
	.uv/bin/pip install --quiet uv
