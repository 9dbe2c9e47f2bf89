"""Exporting and importing one customer's memory as a JSON document."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, ValidationError

from regulars.memory.forgetting.privacy_choices import PrivacyChoices
from regulars.memory.forgetting.redaction import without_held_back
from regulars.memory.learning.findings import Candidate
from regulars.memory.learning.reconcile import reconcile
from regulars.memory.records import Fact, Forgetting, Record, SavedTurn
from regulars.memory.store.imported import Tally, privacy_for_import
from regulars.memory.store.repository import Repository
from regulars.memory.store.snapshot import Edit
from regulars.memory.wordlists.lexicon import ATTRIBUTES
from regulars.storage.errors import InputError
from regulars.storage.ids import validate_id


class Export(BaseModel):
    """The format of an exported memory."""

    format: Literal["regulars-memory"]
    version: Literal[1]
    customer_id: str
    memories: list[Annotated[Record, Field(discriminator="kind")]]


def export_memory(repository: Repository, owner: str) -> dict[str, Any]:
    """Return all of the owner's records as an `Export` in JSON form, oldest first."""
    records = sorted(
        repository.read(owner).records.values(), key=lambda record: (record.at, record.id)
    )
    shown = [without_held_back(r) if isinstance(r, SavedTurn) else r for r in records]
    export = Export(format="regulars-memory", version=1, customer_id=owner, memories=shown)
    return export.model_dump(mode="json")


def read_export(text: str) -> Export:
    """Parse an export's JSON, and raise an `InputError` that says where it is invalid."""
    try:
        return Export.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the top"
        raise InputError(f"This is not a memory export. At {where}: {first['msg']}.") from None


def import_memory(
    repository: Repository, export: Export, owner: str | None, restore: Collection[str]
) -> Tally:
    """Import an export's records for `owner`, or else for the export's own customer.

    An existing record is never overwritten, so an old export undoes no later change. The privacy
    choices of both ids apply, but an id in `restore` has its deletions overridden.
    """
    owner = validate_id(owner or export.customer_id, "customer_id")
    threads = {getattr(record, "thread_id", "") for record in export.memories} - {""}
    marker = next((record for record in export.memories if isinstance(record, Forgetting)), None)
    snapshots = {
        customer_id: repository.read(customer_id) for customer_id in {export.customer_id} - {owner}
    }
    with repository.edit(owner) as edit:
        new_records = [
            record for record in export.memories if record.id not in edit.snapshot.records
        ]
        tally = Tally(already_there=len(export.memories) - len(new_records))
        for customer_id, snapshot in (snapshots | {owner: edit.snapshot}).items():
            privacy = privacy_for_import(
                repository.privacy(customer_id, snapshot, threads), restore=customer_id in restore
            )
            if (
                marker and marker == snapshot.forgetting
            ):  # exported after the last request to forget
                privacy = replace(privacy, forgot_at=None)
            new_records = _allowed(new_records, customer_id, privacy, tally)
        add_records(edit, new_records)
    tally.added = len(new_records)
    return tally


def add_records(edit: Edit, records: Sequence[Record]) -> None:
    """Add the records that the customer lacks, reconciling each fact with the existing ones."""
    new_records = [record for record in records if record.id not in edit.snapshot.records]
    edit.put(*(record for record in new_records if not isinstance(record, Fact)))
    for fact in (record for record in new_records if isinstance(record, Fact)):
        attribute = ATTRIBUTES.get(fact.attribute)
        outcome = reconcile(
            Candidate(fact, many=attribute is None or attribute.many), edit.snapshot.facts
        )
        edit.put(*outcome.put)
        edit.delete(*outcome.delete)


def _allowed(
    records: Sequence[Record], owner: str, privacy: PrivacyChoices, tally: Tally
) -> list[Record]:
    """Return the records that `privacy` allows, without facts' disallowed earlier values."""
    thread_starts: dict[str, datetime] = {}
    for turn in (record for record in records if isinstance(record, SavedTurn)):
        thread_starts[turn.thread_id] = min(turn.at, thread_starts.get(turn.thread_id, turn.at))

    def reason_to_exclude(record: Record) -> str | None:
        at = record.at if "at" in record.model_fields_set else None  # its default is now
        thread_id = getattr(record, "thread_id", "")
        is_customer_turn = isinstance(record, SavedTurn) and record.role == "user"
        if at and not is_customer_turn:  # a reply or an episode may repeat any earlier turn
            at = min(at, thread_starts.get(thread_id, at))
        return privacy.reason_to_exclude(at, thread_id)

    def trimmed(fact: Fact) -> Fact:
        past = {
            name: tuple(
                old for old in getattr(fact, name) if not privacy.reason_to_exclude(old.valid_from)
            )
            for name in ("history", "retracted")
        }
        return fact.model_copy(update=past)

    kept = tally.allowed(owner, records, reason_to_exclude)
    return [trimmed(record) if isinstance(record, Fact) else record for record in kept]
