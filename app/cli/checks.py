"""The checks that `regulars doctor` runs. Each really uses the thing that it checks."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from shlex import quote

from langchain_core.tools import BaseTool

from regulars.agent.settings import Settings
from regulars.app.channels import NAMES, open_channel
from regulars.app.cli.check import Check
from regulars.app.cli.model_check import check_chat_model, check_reflection_model
from regulars.graphs.container import Container
from regulars.llm.choose import ChatModel, choose_model, choose_reflection_model
from regulars.llm.judge import Judge
from regulars.memory.embeddings.embedder import choose_embeddings
from regulars.memory.learning.dropped import dropped_counts
from regulars.memory.store.items import unreadable_items
from regulars.shop.demo import serves_demo
from regulars.shop.integrations.shopify import open_shopify
from regulars.shop.knowledge.upgrade import exposed_sources
from regulars.storage.errors import RegularsError, StorageError, one_line
from regulars.storage.home import FORMAT, Home
from regulars.storage.keys.master_key import KEY_FILE, configured_key


def repair(*, retry: bool, clear: bool, forget: bool) -> None:
    """Make the repairs asked for: `retry` failed jobs, and `clear` or `forget` old indexes."""
    with closing(Home(Settings.load())) as home:
        if retry:
            home.jobs.retry()
        if clear:
            home.indexes.clear_old()
        if forget:
            home.indexes.forget_old()


def run_checks() -> Iterator[Check]:
    """Yield the result of every check. One that raises a known error is reported as failed."""
    settings = Settings.load()
    checks: dict[str, Callable[[Settings], Iterator[Check]]]
    checks = {"model": _models, "embedder": _embedder, "storage": _storage, "shopify": _shopify}
    checks |= {name: partial(_channel, name) for name in NAMES}
    for name, check in checks.items():
        try:
            yield from check(settings)
        except RegularsError as error:  # its message holds the remedy
            yield Check(name, False, str(error))
        except ImportError as error:
            remedy = "Its packages' versions do not fit together. Install them afresh, in one go."
            yield Check(name, False, one_line(error), remedy)


def _models(settings: Settings) -> Iterator[Check]:
    model, tools = choose_model(settings), list[BaseTool]()
    if model or settings.extension:  # which may bring a model, as well as tools
        try:
            with Container.from_environment() as container:
                settings, model = container.settings, container.model
                tools = container.toolbox.available_tools()
        except RegularsError as error:
            yield Check("tools", False, f"the shop's tools cannot be tried: {error}")
    if model is None:
        remedy = "For a language model, set a provider's key, or REGULARS_MODEL (see .env.example,"
        remedy += " which `regulars init` writes)."
        yield Check("model", True, "none is set, so the built-in responder answers", remedy)
    else:
        probe = check_chat_model(model, settings, tools)
        yield probe
        if probe.ok:
            yield from _trial(model, settings)
    reflection_model = choose_reflection_model(settings.reflection_model, settings, model)
    if reflection_model and reflection_model is not model:
        probe = check_reflection_model(reflection_model)
        yield probe
        if probe.ok:
            yield from _trial(reflection_model, settings)


def _trial(model: ChatModel, settings: Settings) -> Iterator[Check]:
    """Report the model's trial, a short test of whether it can be trusted to read a yes.

    The result that is stored in the home is used. If there is none, the trial is run now.
    """
    try:
        with closing(Home(settings)) as home:
            judge = Judge(model, home, settings.timeout)
            if thread := judge.start_trial():
                thread.join()
            result = judge.result()
    except StorageError:  # which the check of storage reports
        return
    consequence = "It confirms no change and ends no allergy: a grammar reads customers' answers."
    if result is None:
        yield Check(
            "trial", True, f"{model.name} did not finish its trial", consequence, warns=True
        )
    elif result.passed:
        right = result.cases - result.missed
        yield Check("trial", True, f"{model.name} passed: {right} of {result.cases} answers right")
    else:
        detail = (
            f"{model.name} failed: of {result.cases} answers, it took {result.allowed} for a yes"
            f" that was not given, and missed {result.missed} that were"
        )
        yield Check("trial", True, detail, f"{consequence} Choose a stronger model.", warns=True)


def _embedder(settings: Settings) -> Iterator[Check]:
    embeddings = choose_embeddings(settings)
    if embeddings is None:
        remedy = "To search by meaning too, unset REGULARS_EMBEDDINGS."
        yield Check("embedder", True, "none, so search is by keyword", remedy)
        return
    try:
        size = len(embeddings.embed_query("hello"))
    except RegularsError:
        raise
    except Exception as error:
        remedy = (
            "Check REGULARS_EMBEDDINGS, and its key and address. Until then search is by keyword."
        )
        yield Check("embedder", False, one_line(error), remedy)
    else:
        yield Check("embedder", True, f"{getattr(embeddings, 'model', '')}, {size} dimensions")


def _storage(settings: Settings) -> Iterator[Check]:
    """Check the databases, and then all else that needs the home to be open."""
    with closing(Home(settings)) as home:
        damaged = [path.name for path in home.path.glob("*.db") if not _is_intact(str(path))]
        if damaged:
            yield Check("storage", False, f"{', '.join(damaged)} is damaged", "Restore a backup.")
            return
        shop = "the demo shop" if serves_demo(home) else "its own shop data"
        place = f"{'PostgreSQL' if home.on_servers else home.path}, and {home.index.describe()}"
        yield Check("storage", True, f"{place}, format {FORMAT}, serving {shop}")
        yield _encryption(settings, home)
        yield from _old_indexes(home)
        yield from _redis(home)
        yield from _unreadable_items(home)
        yield from _learning(home)
        yield from _knowledge(home)
        waiting = home.jobs.waiting()
        if failing := [job for job in waiting if job.failures]:
            set_aside = sum(job.set_aside for job in failing)
            detail = f"{len(failing)} failing, {set_aside} of them set aside: {failing[-1].error}"
            remedy = "Mend the cause, then run `regulars doctor --retry`."
            yield Check("queue", False, detail, remedy)
        else:
            yield Check("queue", True, f"{len(waiting)} jobs are scheduled, and none is failing")


def _old_indexes(home: Home) -> Iterator[Check]:
    for old in home.indexes.old():
        remedy = "Run `regulars doctor --clear-old-indexes`."
        if old.place:
            remedy += " If you have deleted it yourself, use --forget-old-indexes."
        yield Check("index", True, home.indexes.describe_old(old), remedy, warns=True)


def _redis(home: Home) -> Iterator[Check]:
    if home.redis:
        risks = home.redis.risks()
        for risk, remedy in risks.items():
            yield Check("redis", True, risk, remedy, warns=True)
        if not risks:
            yield Check("redis", True, "it holds the memories, logs each write and evicts none")


def _learning(home: Home) -> Iterator[Check]:
    counts = [f"{name} {count}" for name, count in dropped_counts(home).items() if count]
    if counts:
        detail = f"dropped from what the model proposed: {', '.join(counts)}"
        yield Check("learning", True, detail, "docs/memory.md explains each reason.")


def _unreadable_items(home: Home) -> Iterator[Check]:
    """Report the items in the Store that cannot be read."""
    if skipped := list(unreadable_items(home)):
        owner, key = skipped[0]
        detail = f"{len(skipped)} items in the Store are skipped, such as {key!r} of {owner!r}"
        remedy = "They are foreign or damaged. Keep other programs out of the namespace 'regulars'."
        yield Check("memory", False, detail, remedy)


def _knowledge(home: Home) -> Iterator[Check]:
    """Report the knowledge sources that look like private data."""
    for name, what in exposed_sources(home).items():
        detail = f"{name} looks like {what}. It is withheld now, but visitors may have seen it"
        remedy = (
            f"Run `regulars knowledge remove {quote(name)}`, and consider telling the people in it."
        )
        yield Check("knowledge", False, detail, remedy)


def _encryption(settings: Settings, home: Home) -> Check:
    if not settings.encrypt:
        return Check("key", True, "encryption is off", "Unset REGULARS_ENCRYPT to turn it on.")
    file = home.path / KEY_FILE
    if settings.master_key and file.exists():
        in_the_file = configured_key(settings.model_copy(update={"master_key": None}), home.path)
        is_a_copy = in_the_file == configured_key(settings, home.path)
        what = "a copy of it" if is_a_copy else "another key, which only older backups can need"
        detail = f"the master key is in REGULARS_MASTER_KEY; {KEY_FILE} holds {what}"
        return Check("key", True, detail, "Move that file out of the home.")
    if file.exists():
        remedy = "Keep a copy. To protect a stolen disk, move it to REGULARS_MASTER_KEY."
        return Check("key", True, f"the master key is in the home, as {KEY_FILE}", remedy)
    return Check("key", True, "the master key is in REGULARS_MASTER_KEY")


def _shopify(settings: Settings) -> Iterator[Check]:
    if shop := open_shopify(settings):
        with closing(shop):
            yield Check("shopify", True, shop.check())


def _channel(name: str, settings: Settings) -> Iterator[Check]:
    if channel := open_channel(name, settings):
        yield Check(name, True, channel.check())


def _is_intact(path: str) -> bool:
    """Whether the SQLite file passes its integrity check."""
    try:
        with closing(sqlite3.connect(path)) as connection:
            return bool(connection.execute("PRAGMA quick_check").fetchone() == ("ok",))
    except sqlite3.DatabaseError:
        return False
