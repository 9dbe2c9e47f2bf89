"""The API's memories: see, correct, delete, export, switch off, and erase."""

import json

from fastapi import APIRouter, HTTPException, Response

from regulars.app.web.api.schemas import Correction, Memories, Remembered, Switch
from regulars.app.web.api.visitors import SignedIn
from regulars.app.web.site import OurSite, Site
from regulars.graphs import Erased
from regulars.memory.learning.corrections import row_text
from regulars.memory.records import Fact, Searchable
from regulars.memory.wordlists.lexicon import attribute_label
from regulars.text.words import language_of

router = APIRouter(tags=["Memory"])

ERASURES_A_DAY = 3


@router.get("/memories")
def memories(customer: SignedIn, site: OurSite) -> Memories:
    """What is remembered, besides the conversations themselves."""
    memory, snapshot = site.memory, site.memory.reader.snapshot(customer)
    shown = [r for r in memory.reader.live(customer) if r.kind != "turn"]
    return Memories(
        on=not snapshot.consent.off,
        memories=[
            Remembered(
                id=r.id,
                kind=r.kind,
                text=row_text(r, snapshot.facts) if isinstance(r, Fact) else r.text,
                label=label_of(r),
                at=r.at,
                changed_by=getattr(r, "changed_by", None),
            )
            for r in shown
        ],
    )


@router.put("/memories/{memory_id}")
def correct(memory_id: str, correction: Correction, customer: SignedIn, site: OurSite) -> Memories:
    """Replace a fact with these words. If they leave its meaning unclear, a 422 asks for others."""
    site.memory.facts.correct(
        customer, memory_of(site, customer, memory_id).id, correction.text, "customer"
    )
    return memories(customer, site)


@router.delete("/memories/{memory_id}")
def forget(memory_id: str, customer: SignedIn, site: OurSite) -> Memories:
    """Forget it, and cut it from the conversations."""
    site.memory.forgetter.forget(customer, [memory_of(site, customer, memory_id)])
    return memories(customer, site)


@router.put("/memory-switch")
def switch(wish: Switch, customer: SignedIn, site: OurSite) -> Memories:
    """Turn memory off, or on."""
    site.memory.forgetter.switch(customer, on=wish.on)
    return memories(customer, site)


@router.get("/export")
def export(customer: SignedIn, site: OurSite) -> Response:
    """All of it, conversations included, as a JSON file."""
    text = json.dumps(site.memory.transfer.export(customer), ensure_ascii=False, indent=2)
    saved_as = {"Content-Disposition": 'attachment; filename="memories.json"'}
    return Response(text, headers=saved_as, media_type="application/json")


@router.post("/erase")
def erase(customer: SignedIn, site: OurSite) -> Erased:
    """Erase all that the customer said. Their orders stay."""
    site.limit(f"erasures of {customer}", ERASURES_A_DAY, 24 * 3600)
    return site.erasure.erase(customer)


def memory_of(site: Site, customer: str, memory_id: str) -> Searchable:
    found = (r for r in site.memory.reader.snapshot(customer).searchable if r.id == memory_id)
    if (record := next(found, None)) is None:
        raise HTTPException(404, "There is no such memory.")
    return record


def label_of(record: Searchable) -> str | None:
    if not isinstance(record, Fact) or record.attribute == "note":
        return None
    label = attribute_label(record.attribute, language_of(record.text) or "en")
    return f"{label}: {'✕ ' * record.negated}{record.value}"
