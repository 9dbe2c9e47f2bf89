"""Asking for an invoice, with whatever details the customer has given before."""

import re

from regulars.llm.tools import Omitted, Traits
from regulars.memory.records import SELF
from regulars.shop.actions.action import Case, RejectedError
from regulars.shop.actions.shop_action import (
    CustomerText,
    OnAnOrder,
    ShopAction,
    unless_paid,
)
from regulars.shop.actions.wording import Refusal
from regulars.text.contacts import is_email
from regulars.text.words import normalize_text

_CHINESE_COMPANY = re.compile(r"公司|集团|事务所|合伙|工作室|商行|厂$")
_CHINESE_TAX_NUMBER = re.compile(r"[0-9A-Z]{15}|[0-9A-Z]{17,18}|[0-9A-Z]{20}")
_TAX_NUMBER = re.compile(r"(?=.{0,24}\d)[0-9A-Z./-]{5,25}")


class Invoice(OnAnOrder):
    """Propose an invoice (发票). Omit what they have not said: it is filled in from memory."""

    title: CustomerText | Omitted = None
    tax_number: CustomerText | Omitted = None
    email: CustomerText | Omitted = None


class RequestInvoice(ShopAction[Invoice]):
    kind = "invoice"
    tool = "request_invoice"
    tool_traits = Traits(drop_order=70)
    arguments = Invoice
    supersedes = True

    def admit(self, case: Case[Invoice]) -> Case[Invoice]:
        given, known = case.arguments, self._remembered(case)
        title = given.title or known.get("invoice_title")
        # A tax number belongs to its title, and the newest that was told may be another's.
        is_the_usual = normalize_text(title or "") == normalize_text(known.get("invoice_title", ""))
        number = given.tax_number or (known.get("tax_number") if is_the_usual else None)
        number = number and normalize_text(number).replace(" ", "").upper()
        email = given.email or known.get("email") or case.order.email

        is_a_company = _CHINESE_COMPANY.search(title or "")
        wanted = {"title": title, "email": email, "tax_number": number or not is_a_company}
        if missing := [name for name, value in wanted.items() if not value]:
            raise RejectedError.of("missing", "Ask the customer for these.", fields=missing)
        if number and not (_CHINESE_TAX_NUMBER if is_a_company else _TAX_NUMBER).fullmatch(number):
            raise RejectedError.of("bad_tax_number", "Ask them to check the tax number.")
        if not is_email(email or ""):
            raise RejectedError.of("bad_email", "Ask for the email to send it to.")
        return case.cleaned(title=title, tax_number=number or None, email=email)

    def refusal(self, case: Case[Invoice]) -> Refusal | None:
        return unless_paid(case.order)

    def _remembered(self, case: Case[Invoice]) -> dict[str, str]:
        """The customer's own details. A tax number that is older than the title is left out."""
        facts = self._shop.memory.reader.facts_to_heed(
            case.customer_id, case.proposal.thread_id, ""
        )
        own = {
            fact.attribute: fact
            for fact in sorted(facts, key=lambda fact: fact.at)
            if (fact.subject, fact.scope, fact.certainty) == (SELF, None, "stated")
            and not (fact.negated or fact.disputed)
        }
        title, number = own.get("invoice_title"), own.get("tax_number")
        if title and number and title.history and number.at < title.at:
            del own["tax_number"]
        return {name: fact.value for name, fact in own.items()}
