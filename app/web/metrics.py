"""This process's Prometheus metrics. No label names a customer."""

from collections.abc import Iterator

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from prometheus_client.core import CounterMetricFamily
from prometheus_client.registry import Collector

from regulars.app.services.operations import Operations
from regulars.graphs import Reply


class _Dropped(Collector):
    """Reports what learning has rejected. The counts are in the home, as any process may learn."""

    def __init__(self, operations: Operations) -> None:
        self._operations = operations

    def collect(self) -> Iterator[CounterMetricFamily]:
        description = "What the model proposed and memory did not keep, in the whole home."
        family = CounterMetricFamily("regulars_learning_dropped", description, labels=["reason"])
        for reason, count in self._operations.dropped_from_learning().items():
            family.add_metric([reason], count)
        yield family


class Metrics:
    """The registry that `/metrics` serves."""

    def __init__(self, operations: Operations) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.requests = Counter(
            "regulars_requests", "HTTP requests.", ["status"], registry=registry
        )
        self._turns = Counter(
            "regulars_turns", "Turns, by who answered.", ["model"], registry=registry
        )
        self._tokens = Counter(
            "regulars_tokens", "Turns' tokens.", ["direction"], registry=registry
        )
        self._tools = Counter("regulars_tool_calls", "Tool calls.", registry=registry)
        self._missing_verdicts = Counter(
            "regulars_missing_verdicts", "Checks of a reply that failed.", registry=registry
        )
        self._seconds = Histogram(
            "regulars_node_seconds", "A turn's nodes.", ["node"], registry=registry
        )
        failing = Gauge("regulars_jobs_failing", "Queued jobs that have failed.", registry=registry)
        failing.set_function(operations.failing_jobs)
        registry.register(_Dropped(operations))

    def count(self, reply: Reply) -> None:
        """Record a finished turn: its model, tokens, tool calls and time in each node."""
        self._turns.labels(reply.model or "staff").inc()
        self._tokens.labels("input").inc(reply.usage.input_tokens)
        self._tokens.labels("output").inc(reply.usage.output_tokens)
        self._missing_verdicts.inc(reply.usage.missing_verdicts)
        self._tools.inc(len(reply.tools))
        for node, seconds in reply.usage.seconds.items():
            self._seconds.labels(node).observe(seconds)
