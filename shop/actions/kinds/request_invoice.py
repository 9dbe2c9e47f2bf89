"""Asking for an invoice, filling in details that the customer has given before."""

import re
from collections.abc import Sequence

from regulars.llm.tools import Omitted, Traits
from regulars.memory.records import SELF
from regulars.shop.actions.action import Case, RejectedError
from regulars.shop.actions.proposals import Proposal
from regulars.shop.actions.shop_action import (
    CustomerText,
    OrderArguments,
    ShopAction,
    refusal_unless_paid,
)
from regulars.shop.actions.wording import Refusal, Wording
from regulars.text.contacts import is_email
from regulars.text.locales import Message
from regulars.text.words import normalize_text

_CHINESE_COMPANY = re.compile(r"公司|集团|事务所|合伙|工作室|商行|厂$")
_CHINESE_TAX_NUMBER = re.compile(r"[0-9A-Z]{15}|[0-9A-Z]{17,18}|[0-9A-Z]{20}")
_TAX_NUMBER = re.compile(r"(?=.{0,24}\d)[0-9A-Z./-]{5,25}")


class Invoice(OrderArguments):
    """Propose an invoice (发票). Omit what they have not said: it is filled in from memory."""

    title: CustomerText | Omitted = None
    tax_number: CustomerText | Omitted = None
    email: CustomerText | Omitted = None


class InvoiceWording(Wording):
    def values(self, proposal: Proposal) -> dict[str, object]:
        given = {name: proposal.arguments.get(name, "") for name in ("title", "email")}
        return super().values(proposal) | given

    def details(self, proposal: Proposal) -> Sequence[Message | None]:
        number = proposal.arguments.get("tax_number")
        return [Message("action.invoice.tax_number", tax_number=number)] if number else []

    def details_for_staff(self, proposal: Proposal) -> Sequence[object]:
        given = [name for name in ("title", "tax_number", "email") if proposal.arguments.get(name)]
        lines = [Message(f"ticket.{name}", **{name: proposal.arguments[name]}) for name in given]
        return [*super().details_for_staff(proposal), *lines]


class RequestInvoice(ShopAction[Invoice]):
    """Requests an invoice for a paid order. Its `title` (抬头) is the name it is made out to."""

    kind = "invoice"
    tool = "request_invoice"
    tool_traits = Traits(drop_order=70)
    arguments = Invoice
    wording_class = InvoiceWording
    supersedes = True

    def resolve_arguments(self, case: Case[Invoice]) -> Case[Invoice]:
        """Fill in missing details from memory, and validate them.

        A Chinese company needs a tax number. For anyone else it is optional.
        """
        arguments = case.arguments
        remembered = self._remembered_details(case)
        title = arguments.title or remembered.get("invoice_title")
        # The remembered tax number belongs to the remembered title, so no other title gets it.
        remembered_title = remembered.get("invoice_title", "")
        tax_number = arguments.tax_number
        if not tax_number and normalize_text(title or "") == normalize_text(remembered_title):
            tax_number = remembered.get("tax_number")
        if tax_number:
            tax_number = normalize_text(tax_number).replace(" ", "").upper()
        email = arguments.email or remembered.get("email") or case.order.email

        is_a_company = _CHINESE_COMPANY.search(title or "")
        required = {"title": title, "email": email}
        if is_a_company:
            required["tax_number"] = tax_number
        if missing := [name for name, value in required.items() if not value]:
            raise RejectedError.of("missing", "Ask the customer for these.", fields=missing)
        tax_number_format = _CHINESE_TAX_NUMBER if is_a_company else _TAX_NUMBER
        if tax_number and not tax_number_format.fullmatch(tax_number):
            raise RejectedError.of("bad_tax_number", "Ask them to check the tax number.")
        if not is_email(email or ""):
            raise RejectedError.of("bad_email", "Ask for the email to send it to.")
        return case.with_arguments(title=title, tax_number=tax_number or None, email=email)

    def refusal(self, case: Case[Invoice]) -> Refusal | None:
        return refusal_unless_paid(case.order)

    def _remembered_details(self, case: Case[Invoice]) -> dict[str, str]:
        """Return the values that the customer has stated about themselves, by attribute.

        A tax number from before the title last changed is left out.
        """
        facts = self._shop.memory.reader.facts_in_force(
            case.customer_id, case.proposal.thread_id, ""
        )
        fact_by_attribute = {
            fact.attribute: fact
            for fact in sorted(facts, key=lambda fact: fact.at)
            if (fact.subject, fact.scope, fact.certainty) == (SELF, None, "stated")
            and not (fact.negated or fact.disputed)
        }
        title, tax_number = (
            fact_by_attribute.get("invoice_title"),
            fact_by_attribute.get("tax_number"),
        )
        if title and tax_number and title.history and tax_number.at < title.at:
            del fact_by_attribute["tax_number"]
        return {name: fact.value for name, fact in fact_by_attribute.items()}
