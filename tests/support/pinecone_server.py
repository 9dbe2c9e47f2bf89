"""One Pinecone index on loopback, with the limits that its makers publish.

Reads show a write only after `catch_up`, which is the service's lag at its worst.
"""

import json
from collections import Counter
from urllib.parse import parse_qs, urlsplit

import numpy as np

from tests.support.loopback import Loopback, _Handler

KEY = "pinecone-key"


class RefusalError(Exception):
    pass


def need(condition, message):
    if not condition:
        raise RefusalError(message)


def failure(status, code, message):
    return status, {"code": code, "message": message, "details": []}


class Handler(_Handler):
    def do_GET(self):  # noqa: N802
        self.headers["Content-Length"] = "0"
        self.do_POST()


class PineconeServer(Loopback):
    """`held` is what it stores and `shown` what it answers from, each by namespace and id."""

    def __init__(self, dimension=512, metric="cosine", *, upserts_lag=True):
        super().__init__()
        self._server.RequestHandlerClass = Handler
        self.dimension, self.metric, self.upserts_lag = dimension, metric, upserts_lag
        self.held, self.shown = {}, {}
        self.has_used_its_month = False
        self.rejected, self.calls = [], Counter()
        self.settings = {"index": "pinecone", "pinecone_host": self.url, "pinecone_api_key": KEY}

    def catch_up(self):
        with self.lock:
            self.shown = {name: dict(records) for name, records in self.held.items()}

    def owners(self):
        records = [record for some in self.held.values() for record in some.values()]
        return Counter(record["metadata"]["owner"] for record in records)

    def answer(self, path, headers, body):
        if headers["Api-Key"] != KEY:
            return 401, "Unauthorized"
        url = urlsplit(path)
        operation = url.path.rpartition("/")[2]
        self.calls[operation] += 1
        if self.has_used_its_month and operation in ("query", "fetch", "list"):
            return failure(429, 8, "You've reached your read unit limit for the current month.")
        try:
            need(headers["X-Pinecone-Api-Version"], "No API version")
            need(len(body) <= 2 * 1024**2, "The request is over 2 MB")
            need(len(path) <= 16 * 1024, "The URL is too long")
            asked = json.loads(body) if body else parse_qs(url.query)
            return self.unless_faulty(operation, lambda: getattr(self, f"_{operation}")(asked))
        except RefusalError as refusal:
            self.rejected.append(str(refusal))
            return failure(400, 3, str(refusal))

    def _upsert(self, asked):
        need(0 < len(asked["vectors"]) <= 1000, "An upsert takes 1 to 1,000 records")
        for record in asked["vectors"]:
            self._check_names(record["id"], asked["namespace"])
            self._check_vector(record["values"])
            need(None not in record["metadata"].values(), "Metadata cannot be null")
            need(len(json.dumps(record["metadata"])) <= 40 * 1024, "Metadata is over 40 KB")
        need(len({*self.held, asked["namespace"]}) <= 100, "Too many namespaces")
        records = {r["id"]: r | {"values": np.float32(r["values"])} for r in asked["vectors"]}
        for copy in [self.held] if self.upserts_lag else [self.held, self.shown]:
            copy.setdefault(asked["namespace"], {}).update(records)
        return 200, {"upsertedCount": len(records)}

    def _query(self, asked):
        need(1 <= asked["topK"] <= 10_000, "topK must be from 1 to 10,000")
        self._check_vector(asked["vector"])
        vector = np.float32(asked["vector"])
        matches = [
            {"id": record["id"], "score": float(record["values"] @ vector)}
            for record in self._passing(asked)
        ]
        matches.sort(key=lambda match: -match["score"])
        return 200, {"matches": matches[: asked["topK"]], "namespace": asked["namespace"]}

    def _fetch(self, asked):
        (namespace,), ids = asked["namespace"], asked["ids"]
        need(len(ids) <= 1000, "A fetch takes at most 1,000 ids")
        need(not any(" " in one for one in ids), "A fetched id cannot hold a space")
        self._check_names(*ids)
        shown = self.shown.get(namespace, {})
        found = {i: shown[i] | {"values": shown[i]["values"].tolist()} for i in ids if i in shown}
        return 200, {"vectors": found, "namespace": namespace}

    def _list(self, asked):
        asked = {name: value for name, (value,) in asked.items()}
        limit, after = int(asked.get("limit", 100)), asked.get("paginationToken", "")
        need(1 <= limit <= 100, "A page has 1 to 100 ids")
        shown = sorted(self.shown.get(asked["namespace"], {}))
        ids = [i for i in shown if i.startswith(asked.get("prefix", "")) and i > after]
        page = {"vectors": [{"id": i} for i in ids[:limit]], "namespace": asked["namespace"]}
        return 200, page | ({"pagination": {"next": ids[limit - 1]}} if ids[limit:] else {})

    def _delete(self, asked):
        ways = [way for way in ("ids", "filter", "deleteAll") if asked.get(way)]
        need(len(ways) == 1, "Give exactly one of ids, filter and deleteAll")
        need(len(asked.get("ids", ())) <= 1000, "A delete takes at most 1,000 ids")
        if asked["namespace"] not in self.held:
            return failure(404, 5, "Namespace not found")
        if asked.get("deleteAll"):
            del self.held[asked["namespace"]]
            return 200, {}
        for one in asked.get("ids") or [record["id"] for record in self._passing(asked)]:
            self.held[asked["namespace"]].pop(one, None)
        return 200, {}

    def _describe_index_stats(self, asked):
        counts = {name: {"vectorCount": len(records)} for name, records in self.shown.items()}
        return 200, {"namespaces": counts, "dimension": self.dimension, "metric": self.metric}

    def _passing(self, asked):
        wanted = {name: test["$eq"] for name, test in asked.get("filter", {}).items()}
        records = self.shown.get(asked["namespace"], {}).values()
        return [record for record in records if wanted.items() <= record["metadata"].items()]

    def _check_names(self, *names):
        need(all(name.isascii() and 0 < len(name) <= 512 for name in names), "Names are ASCII")

    def _check_vector(self, values):
        need(len(values) == self.dimension, f"The index's dimension is {self.dimension}")
        need(any(values), "A vector cannot be all zeros")
