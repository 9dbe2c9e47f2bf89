"""One customer's memory as a JSON document, out and in."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, ValidationError

from regulars.memory.forgetting.privacy_choices import PrivacyChoices
from regulars.memory.learning.findings import Claim
from regulars.memory.learning.reconcile import reconcile
from regulars.memory.records import Fact, Forgetting, Record, SavedTurn
from regulars.memory.store.imported import Tally, heeded
from regulars.memory.store.repository import Repository
from regulars.memory.store.snapshot import Edit
from regulars.memory.wordlists.lexicon import ATTRIBUTES
from regulars.storage.errors import InputError
from regulars.storage.ids import checked_id


class Export(BaseModel):
    format: Literal["regulars-memory"]
    version: Literal[1]
    customer_id: str
    memories: list[Annotated[Record, Field(discriminator="kind")]]


def export_memory(repository: Repository, owner: str) -> dict[str, Any]:
    records = sorted(
        repository.read(owner).records.values(), key=lambda record: (record.at, record.id)
    )
    export = Export(format="regulars-memory", version=1, customer_id=owner, memories=records)
    return export.model_dump(mode="json")


def read_export(text: str) -> Export:
    try:
        return Export.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the top"
        raise InputError(f"This is not a memory export. At {where}: {first['msg']}.") from None


def import_memory(
    repository: Repository, export: Export, owner: str | None, restore: Collection[str]
) -> Tally:
    """Add what the export's customer, or else `owner`, lacks and has not had deleted since.

    A record that is here already stays as it is, so an old export undoes no later change. The
    wishes of both ids count, unless `restore` has the id.
    """
    owner = checked_id(owner or export.customer_id, "customer_id")
    threads = {getattr(record, "thread_id", "") for record in export.memories} - {""}
    mark = next((record for record in export.memories if isinstance(record, Forgetting)), None)
    snapshots = {one: repository.read(one) for one in {export.customer_id} - {owner}}
    with repository.edit(owner) as edit:
        new = [record for record in export.memories if record.id not in edit.snapshot.records]
        tally = Tally(already_there=len(export.memories) - len(new))
        for one, snapshot in (snapshots | {owner: edit.snapshot}).items():
            privacy = heeded(repository.privacy(one, snapshot, threads), restore=one in restore)
            if mark and mark == snapshot.forgetting:  # exported after the last request to forget
                privacy = replace(privacy, forgot_at=None)
            new = _allowed(new, one, privacy, tally)
        add_records(edit, new)
    tally.added = len(new)
    return tally


def add_records(edit: Edit, records: Sequence[Record]) -> None:
    """Put the records that the customer lacks. Each fact meets those that they have."""
    new = [record for record in records if record.id not in edit.snapshot.records]
    edit.put(*(record for record in new if not isinstance(record, Fact)))
    for fact in (record for record in new if isinstance(record, Fact)):
        known = ATTRIBUTES.get(fact.attribute)
        outcome = reconcile(Claim(fact, many=known is None or known.many), edit.snapshot.facts)
        edit.put(*outcome.put)
        edit.delete(*outcome.delete)


def _allowed(
    records: Sequence[Record], owner: str, privacy: PrivacyChoices, tally: Tally
) -> list[Record]:
    """The records that `privacy` allow, and of a fact only the earlier values that they allow."""
    began: dict[str, datetime] = {}
    for turn in (record for record in records if isinstance(record, SavedTurn)):
        began[turn.thread_id] = min(turn.at, began.get(turn.thread_id, turn.at))

    def refusal(record: Record) -> str | None:
        at = record.at if "at" in record.model_fields_set else None  # its default is now
        thread_id = getattr(record, "thread_id", "")
        is_their_own = isinstance(record, SavedTurn) and record.role == "user"
        if at and not is_their_own:  # a reply or an episode may repeat any earlier turn
            at = min(at, began.get(thread_id, at))
        return privacy.refusal(at, thread_id)

    def trimmed(fact: Fact) -> Fact:
        past = {
            name: tuple(old for old in getattr(fact, name) if not privacy.refusal(old.valid_from))
            for name in ("history", "retracted")
        }
        return fact.model_copy(update=past)

    kept = tally.allowed(owner, records, refusal)
    return [trimmed(record) if isinstance(record, Fact) else record for record in kept]
