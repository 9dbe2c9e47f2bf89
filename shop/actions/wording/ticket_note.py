"""The note that asks staff to make a change. It names goods in full and with their codes."""

from collections.abc import Sequence
from decimal import Decimal

from regulars.shop.actions.proposals import Proposal, Transfer
from regulars.shop.actions.wording.money import amount_of
from regulars.shop.orders.shop import Line
from regulars.text.locales import Commas, Language, Message, Money


def ticket_note(first_lines: Sequence[object], proposal: Proposal, language: Language) -> str:
    """Follow `first_lines` with the units, the money, the reason and the proposal's reference."""
    reason = proposal.arguments.get("reason")
    lines = [
        *first_lines,
        *map(_units, proposal.lines),
        *map(_transfer, proposal.money or ()),
        *(_fee(transfer) for transfer in proposal.money or () if transfer.fee),
        Message("ticket.faulty") if proposal.arguments.get("faulty") else None,
        Message("ticket.reason", reason=reason) if reason else None,
        Message("ticket.reference", reference=proposal.reference),
    ]
    return "\n".join(language.show(line).strip() for line in lines if line)


def _units(line: Line) -> str:
    old_code = line.item.sku or line.item.variant_id
    new_code = line.new and line.new.variant_id and (line.new.sku or line.new.variant_id)
    old, new = f" ({old_code})" if old_code else "", f" → ({new_code})" if new_code else ""
    return f"{line.label}{old}{new}"


def _fee(transfer: Transfer) -> Message:
    key = "ticket.fee_to_take_off" if transfer.amount is None else "ticket.fee"
    return Message(key, fee=Money(transfer.fee or Decimal(), transfer.currency))


def _transfer(transfer: Transfer) -> Message:
    amount = amount_of(transfer) or Message("ticket.amount_unknown")
    method = f"{transfer.name} ({transfer.method})" if transfer.method else transfer.name
    parts = [amount, method] if method else [amount]
    return Message(f"ticket.{transfer.direction}", money=Commas(parts))
