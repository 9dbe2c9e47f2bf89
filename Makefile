# Every target sets up what it needs. Without uv on the PATH, one is installed into .uv/.
PYTHON ?= python3
UV := $(or $(shell command -v uv),.uv/bin/uv)
RUN := $(UV) run --frozen
# Two test processes fill the cores, so BLAS gets no threads of its own.
PYTEST := OPENBLAS_NUM_THREADS=1 PYTHONDONTWRITEBYTECODE= $(RUN) pytest -n 2 --dist loadfile
# The fast tests make thousands of homes. They do it in memory where a gigabyte is free there.
IN_MEMORY = $(shell df -Pk /dev/shm 2>/dev/null | awk 'NR == 2 && $$4 > 1e6 { print "/dev/shm" }')

.PHONY: chat serve dev test test-slow lint bench

chat: | $(UV)
	@$(RUN) --no-dev regulars chat $(ARGS)

serve: | $(UV)
	@$(RUN) --no-dev regulars serve $(ARGS)

dev: | $(UV)
	LANGGRAPH_CLI_NO_ANALYTICS=1 LANGGRAPH_NO_VERSION_CHECK=true $(RUN) langgraph dev $(ARGS)

test: | $(UV)
	@$(RUN) python -m compileall -q app graphs agent tools shop memory llm text storage
	PYTEST_DEBUG_TEMPROOT=$(IN_MEMORY) $(PYTEST) -m "not slow" $(ARGS)

# The rest needs Chromium, Dovecot, npm, redis-server and PostgreSQL's server programs.
ON_BOTH := storage/test_storage storage/test_keys storage/test_steadiness \
	system/test_privacy system/test_kills app/test_web_api \
	app/test_console app/channels/test_wechat \
	shop/actions/test_changes shop/test_tickets shop/knowledge/test_knowledge tools/test_verify_order
test-slow: | $(UV)
	$(PYTEST) -m slow
	$(PYTEST) --servers $(ON_BOTH:%=tests/%.py)

lint: | $(UV)
	$(UV) lock --check
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports

# DATA is a folder of the public sets that docs/benchmarks.md names.
BENCH := $(RUN) --with mem0ai==2.2.1 python -m
bench: | $(UV)
	@test -d "$(DATA)" || { echo "Name the data: make bench DATA=folder"; exit 1; }
	$(BENCH) benchmarks.recall $(DATA) --ablate --mem0
	$(BENCH) benchmarks.speed $(DATA)
	$(BENCH) benchmarks.growth $(DATA)
	$(BENCH) benchmarks.learnt $(DATA)
	$(BENCH) benchmarks.intents $(DATA)/intents
	$(BENCH) benchmarks.faq $(DATA)/questions
	$(BENCH) benchmarks.changes $(DATA)/tau2_retail
	$(BENCH) benchmarks.tau2 $(DATA)/tau2_retail --gold
	$(BENCH) benchmarks.confirmations $(DATA)/confirmations
	$(BENCH) benchmarks.reply_check recorded $(DATA)
	$(BENCH) benchmarks.reply_check figures
	$(BENCH) benchmarks.import_orders
	$(BENCH) benchmarks.help_pages $(DATA)
	$(BENCH) benchmarks.product_search
	$(BENCH) benchmarks.catalogue
	$(BENCH) benchmarks.backends
	$(BENCH) benchmarks.cpu
	$(BENCH) benchmarks.patterns --tries 60
	$(BENCH) benchmarks.load

.uv/bin/uv:
	$(PYTHON) -m venv .uv
	.uv/bin/pip install --quiet uv
