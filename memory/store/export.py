"""One customer's memory as a JSON document, out and in."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, ValidationError

from regulars.memory.language.lexicon import ATTRIBUTES
from regulars.memory.learning.findings import Claim
from regulars.memory.learning.reconcile import reconcile
from regulars.memory.records import Fact, Record
from regulars.memory.store.repository import Repository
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


def import_memory(repository: Repository, export: Export, owner: str | None = None) -> int:
    """Adds what the customer lacks, and returns how much that was.

    A record that is here already stays as it is, so an old export undoes no later change.
    """
    with repository.edit(checked_id(owner or export.customer_id, "customer_id")) as edit:
        new = [record for record in export.memories if record.id not in edit.snapshot.records]
        edit.put(*(record for record in new if not isinstance(record, Fact)))
        for fact in (record for record in new if isinstance(record, Fact)):
            known = ATTRIBUTES.get(fact.attribute)
            outcome = reconcile(Claim(fact, many=known is None or known.many), edit.snapshot.facts)
            edit.put(*outcome.put)
            edit.delete(*outcome.delete)
    return len(new)
