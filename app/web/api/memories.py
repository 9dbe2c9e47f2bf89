"""The API's routes for memories: see, correct, delete, export, switch off and erase."""

import json
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request, Response

from regulars.app.web.api.schemas import Correction, Memories, Remembered, Switch
from regulars.app.web.api.visitors import SignedIn
from regulars.app.web.dependencies import (
    ErasureDep,
    FactEditorDep,
    ForgetterDep,
    LanguagesDep,
    LimiterDep,
    MemoryReaderDep,
    TransferDep,
)
from regulars.app.web.page_language import accepted_language
from regulars.graphs import Erased
from regulars.memory.learning.corrections import AllergyAtStakeError, row_text
from regulars.memory.records import Fact, Searchable
from regulars.memory.service.reader import MemoryReader
from regulars.memory.wordlists.lexicon import attribute_label
from regulars.storage.errors import InputError
from regulars.text.locales import Language, Message, message_of

router = APIRouter(tags=["Memory"])

ERASURES_A_DAY = 3


def _labels_language(request: Request, languages: LanguagesDep) -> Language:
    return accepted_language(request, languages)


LabelsLanguage = Annotated[Language, Depends(_labels_language)]


@router.get("/memories")
def memories(
    customer: SignedIn, memory_reader: MemoryReaderDep, language: LabelsLanguage
) -> Memories:
    """What is remembered, besides the conversations themselves. Labels follow `Accept-Language`."""
    snapshot = memory_reader.snapshot(customer)
    shown = [r for r in memory_reader.live(customer) if r.kind != "turn"]
    return Memories(
        on=not snapshot.consent.off,
        memories=[
            Remembered(
                id=r.id,
                kind=r.kind,
                text=row_text(r, snapshot.facts) if isinstance(r, Fact) else r.text,
                label=label_of(r, language),
                at=r.at,
                changed_by=getattr(r, "changed_by", None),
            )
            for r in shown
        ],
    )


@router.put("/memories/{memory_id}")
def correct(
    memory_id: str,
    correction: Correction,
    customer: SignedIn,
    fact_editor: FactEditorDep,
    memory_reader: MemoryReaderDep,
    language: LabelsLanguage,
) -> Memories:
    """Replace a fact with these words. If they leave its meaning unclear, a 422 asks for others."""
    fact = memory_of(memory_reader, customer, memory_id)
    try:
        fact_editor.correct(
            customer, fact.id, correction.text, "customer", keep_allergies=correction.keep_allergies
        )
    except AllergyAtStakeError as error:
        question = language.text("chat.allergy_sure", allergens=[*error.allergens])
        raise HTTPException(409, question) from None
    except InputError as error:
        raise HTTPException(422, language.show(message_of(error))) from None
    return memories(customer, memory_reader, language)


@router.delete("/memories/{memory_id}")
def forget(
    memory_id: str,
    customer: SignedIn,
    forgetter: ForgetterDep,
    memory_reader: MemoryReaderDep,
    language: LabelsLanguage,
) -> Memories:
    """Forget it, and cut it from the conversations."""
    record = memory_of(memory_reader, customer, memory_id)
    forgetter.forget(customer, [record])
    return memories(customer, memory_reader, language)


@router.put("/memory-switch")
def switch(
    wish: Switch,
    customer: SignedIn,
    forgetter: ForgetterDep,
    memory_reader: MemoryReaderDep,
    language: LabelsLanguage,
) -> Memories:
    """Turn memory off, or on."""
    forgetter.switch(customer, on=wish.on)
    return memories(customer, memory_reader, language)


@router.get("/export")
def export(customer: SignedIn, transfer: TransferDep) -> Response:
    """All of it, conversations included, as a JSON file."""
    text = json.dumps(transfer.export(customer), ensure_ascii=False, indent=2)
    saved_as = {"Content-Disposition": 'attachment; filename="memories.json"'}
    return Response(text, headers=saved_as, media_type="application/json")


@router.post("/erase")
def erase(customer: SignedIn, limiter: LimiterDep, erasure: ErasureDep) -> Erased:
    """Erase all that the customer said. Their orders stay."""
    limiter.count(f"erasures of {customer}", ERASURES_A_DAY, 24 * 3600)
    return erasure.erase(customer)


def memory_of(memory_reader: MemoryReader, customer: str, memory_id: str) -> Searchable:
    """Return the customer's memory with this id, or raise a 404."""
    matches = (r for r in memory_reader.snapshot(customer).searchable if r.id == memory_id)
    if (record := next(matches, None)) is None:
        raise HTTPException(404, Message("error.memory.gone"))
    return record


def label_of(record: Searchable, language: Language) -> str | None:
    """Return a fact as "attribute: value", with ✕ if negated. A note or other record has none."""
    if not isinstance(record, Fact) or record.attribute == "note":
        return None
    label = attribute_label(record.attribute, language)
    negation = "✕ " if record.negated else ""
    return language.text("chat.fact", name=label, value=negation + record.value)
