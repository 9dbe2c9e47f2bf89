"""A kind of request that the shop's rules define. It is filed for staff, so it needs no yes."""

import re
from collections.abc import Callable
from typing import Any

from pydantic import BaseModel, Field, create_model

from regulars.llm.tools import Omitted, Traits
from regulars.shop.actions.action import Action, Case, RejectedError
from regulars.shop.actions.shop_action import CustomerText, OnAnOrder
from regulars.shop.actions.wording import Wording
from regulars.shop.rules.document import RequestField, RequestKind
from regulars.text.contacts import is_email, is_phone
from regulars.text.words import normalize_text

_FITS: dict[str, Callable[[str], object]] = {
    "text": re.compile(r".+").fullmatch,
    "number": re.compile(r"\D{0,4}\d[\d.,]*\D{0,8}").fullmatch,
    "email": is_email,
    "phone": is_phone,
}


class MerchantsRequest(Action[Any]):
    needs_yes = False
    tool_traits = Traits(drop_order=40)

    def __init__(self, kind: str, definition: RequestKind) -> None:
        self.kind = kind
        self.wording = Wording.of("request")
        self._definition = definition
        titles = " / ".join(dict.fromkeys(definition.title.values()))
        fields: dict[str, Any] = {name: _schema(one) for name, one in definition.fields.items()}
        self.arguments = create_model(
            kind,
            __base__=OnAnOrder if definition.order else BaseModel,
            __doc__=f"File a request for staff: {titles}. {definition.about}".strip(),
            **fields,
        )

    @property
    def tool(self) -> str:
        return f"request_{self.kind}"

    def admit(self, case: Case[Any]) -> Case[Any]:
        wrong = {}
        for name, field in self._definition.fields.items():
            value = normalize_text(getattr(case.arguments, name) or "")
            is_a_choice = not field.choices or value in map(normalize_text, field.choices)
            if (value or field.required) and not (is_a_choice and _FITS[field.type](value)):
                wrong[name] = _described(field)
        if wrong:
            raise RejectedError.of("missing", "Ask the customer for these.", fields=wrong)
        return case.cleaned()

    def before(self, case: Case[Any]) -> dict[str, Any]:
        """With its title and labels, so that the record can be read after the rules change."""
        fields = [
            {"label": field.label, "value": getattr(case.arguments, name)}
            for name, field in self._definition.fields.items()
            if getattr(case.arguments, name)
        ]
        return super().before(case) | {"title": self._definition.title, "fields": fields}


def _schema(field: RequestField) -> tuple[Any, Any]:
    if field.required:
        return CustomerText, Field(description=_described(field))
    return CustomerText | Omitted, Field(None, description=_described(field))


def _described(field: RequestField) -> str:
    takes = " | ".join(field.choices) or ("" if field.type == "text" else field.type)
    return f"{field.label['en']} ({takes})" if takes else field.label["en"]
