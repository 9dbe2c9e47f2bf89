"""Requests that a shop defines in its rules. They are filed for staff, so they need no yes."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from pydantic import BaseModel, Field, create_model

from regulars.llm.tools import Omitted, Traits
from regulars.shop.actions.action import Action, Case, RejectedError
from regulars.shop.actions.proposals import Proposal
from regulars.shop.actions.shop_action import CustomerText, OrderArguments
from regulars.shop.actions.wording import Wording
from regulars.shop.rules.schema import RequestField, RequestKind
from regulars.text.contacts import is_email, is_phone
from regulars.text.locales import Chosen, Language, Message, shipped
from regulars.text.words import normalize_text

_VALIDATORS: dict[str, Callable[[str], object]] = {
    "text": re.compile(r".+").fullmatch,
    "number": re.compile(r"\D{0,4}\d[\d.,]*\D{0,8}").fullmatch,
    "email": is_email,
    "phone": is_phone,
}
"""A check for each type of field. A number may have a short prefix and unit: "$12", "3.5 kg"."""


class RequestWording(Wording):
    """Takes the title and the labels from the proposal, since the rules may have changed."""

    def __init__(self) -> None:
        super().__init__("request")

    def name(self, proposal: Proposal) -> Message:
        key = "action.request.name_with_order" if proposal.order_id else "action.request.name"
        return Message(key, title=_title(proposal), order=proposal.order_id)

    def outcome(self, proposal: Proposal, language: Language) -> str:
        fields = _fields(proposal) if proposal.state == "requested" else []
        lines = [f"- {language.show(field)}" for field in fields]
        return "\n".join([super().outcome(proposal, language), *lines])

    def details_for_staff(self, proposal: Proposal) -> Sequence[object]:
        title = _title(proposal)
        with_order = Message("action.request.field", label=title, value=proposal.order_id)
        return [with_order if proposal.order_id else title, *_fields(proposal)]


def _title(proposal: Proposal) -> Chosen | str:
    return Chosen(proposal.before["title"]) if "title" in proposal.before else proposal.kind


def _fields(proposal: Proposal) -> list[Message]:
    return [
        Message("action.request.field", label=Chosen(field["label"]), value=field["value"])
        for field in proposal.before.get("fields", ())
    ]


class MerchantsRequest(Action[Any]):
    """An action built from one request in the shop's rules, with an argument for each field."""

    needs_yes = False
    tool_traits = Traits(drop_order=40)

    def __init__(self, kind: str, definition: RequestKind) -> None:
        self.kind = kind
        self.wording = RequestWording()
        self._definition = definition
        titles = " / ".join(dict.fromkeys(definition.title.values()))
        fields: dict[str, Any] = {
            name: _pydantic_field(field) for name, field in definition.fields.items()
        }
        self.arguments = create_model(
            kind,
            __base__=OrderArguments if definition.order else BaseModel,
            __doc__=f"File a request for staff: {titles}. {definition.about}".strip(),
            **fields,
        )

    @property
    def tool(self) -> str:
        return f"request_{self.kind}"

    def resolve_arguments(self, case: Case[Any]) -> Case[Any]:
        invalid_fields = {}
        for name, field in self._definition.fields.items():
            value = normalize_text(getattr(case.arguments, name) or "")
            is_allowed_choice = not field.choices or value in map(normalize_text, field.choices)
            if (value or field.required) and not (
                is_allowed_choice and _VALIDATORS[field.type](value)
            ):
                invalid_fields[name] = _describe_field(field)
        if invalid_fields:
            raise RejectedError.of("missing", "Ask the customer for these.", fields=invalid_fields)
        return case.with_arguments()

    def snapshot_before(self, case: Case[Any]) -> dict[str, Any]:
        """Also record the title and labels, so that the request is readable if the rules change."""
        fields = [
            {"label": field.label, "value": getattr(case.arguments, name)}
            for name, field in self._definition.fields.items()
            if getattr(case.arguments, name)
        ]
        return super().snapshot_before(case) | {"title": self._definition.title, "fields": fields}


def _pydantic_field(field: RequestField) -> tuple[Any, Any]:
    """Return the field's (type, default) pair for `create_model`."""
    if field.required:
        return CustomerText, Field(description=_describe_field(field))
    return CustomerText | Omitted, Field(None, description=_describe_field(field))


def _describe_field(field: RequestField) -> str:
    """Describe a field to the model: "Name", "Contact (email)" or "Size (S | M | L)"."""
    accepted = " | ".join(field.choices) or ("" if field.type == "text" else field.type)
    label = shipped().choose(field.label)
    return f"{label} ({accepted})" if accepted else label
