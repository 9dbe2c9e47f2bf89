"""What the customer is told of a change: the question, and what came of it."""

from collections.abc import Iterator, Sequence

from regulars.shop.actions.money.promises import price_difference
from regulars.shop.actions.proposals import Proposal
from regulars.shop.actions.wording.items import ItemNames
from regulars.shop.actions.wording.money import money_sentences
from regulars.shop.actions.wording.refusal import Refusal
from regulars.shop.actions.wording.ticket_note import ticket_note
from regulars.shop.orders.shop import Item
from regulars.shop.tickets.ticket import ticket_id
from regulars.text.locales import Either, Language, Message, shipped
from regulars.text.locales.detection import only_if_in

_OUTCOME_OF_STATE = {"confirmed": "unknown", "proposed": "declined", "asked": "declined"}
_QUOTATION_MARKS = str.maketrans(dict.fromkeys("“”„«»「」", "'"))


class Wording:
    """Writes about one kind of change, with the messages under `action.KIND`.

    A kind that has more to say overrides `values`, `details` or `details_for_staff`.
    """

    def __init__(self, kind: str) -> None:
        self._kind = kind

    def question(self, proposal: Proposal, language: Language) -> str:
        """Say what will happen if the customer says yes."""
        rest = [
            *self._money(proposal, language),
            *self.details(proposal),
            *self._what_is_noted(proposal),
            *self._what_is_ruled_out(proposal, language),
            None if proposal.direct else self._message("needs_approval", proposal),
        ]
        return _around(self.opening(proposal, language), self.listed(proposal), rest, language)

    def outcome(self, proposal: Proposal, language: Language) -> str:
        """Say what happened after the customer answered, and what happens next."""
        if proposal.state == "done":
            rest = [self._next(proposal), *money_sentences(proposal, language)]
            return _around(self.done(proposal, language), self.listed(proposal), rest, language)
        if proposal.state == "refused":
            refused, offer = self._message("refused", proposal), Message("action.offer_a_person")
            return language.sentences([refused, self._stored_why(proposal, language), offer])
        part = _OUTCOME_OF_STATE.get(proposal.state, proposal.state)
        return language.show(self._message(part, proposal))

    def decision(self, proposal: Proposal, language: Language) -> str:
        """Say what staff decided. Of the money, it names only what had a figure."""
        if proposal.state == "declined":
            return language.show(self._message("taken_back", proposal))
        if proposal.state != "done":
            return language.show(self._message("denied", proposal))
        granted = self._message("granted", proposal)
        if self._has("granted") or not self._has("request"):
            return language.show(granted)
        exact = [transfer for transfer in proposal.money or () if transfer.amount is not None]
        rest = [self._next(proposal), *money_sentences(proposal, language, exact)]
        first = language.sentences(
            [granted, None if self._has("next") else self.done(proposal, language)]
        )
        return _around(first, self.listed(proposal), rest, language)

    def left_out(self, proposal: Proposal, language: Language) -> str:
        """Say that this change was dropped, while the conversation went on."""
        return language.show(self._message("left_out", proposal))

    def why(self, refusal: Refusal, language: Language) -> str:
        """Explain a refusal to the customer."""
        if self._has(f"refusal.{refusal.reason}"):
            return language.text(f"action.{self._kind}.refusal.{refusal.reason}")
        return refusal.explanation(language)

    def request(self, proposal: Proposal, language: Language) -> str:
        """Write the ticket note that asks staff to make the change."""
        return ticket_note(self.details_for_staff(proposal), proposal, language)

    # What a kind may override

    def values(self, proposal: Proposal) -> dict[str, object]:
        """Return the values of the placeholders in the kind's messages."""
        return {"order": proposal.order_id}

    def name(self, proposal: Proposal) -> Message:
        """Return what the change is called within a sentence."""
        return Message(f"action.{self._kind}.name", **self.values(proposal))

    def opening(self, proposal: Proposal, language: Language) -> str:
        """Return the question's first sentence."""
        is_a_request = not proposal.direct and self._has("request")
        return self._message("request" if is_a_request else "question", proposal)

    def done(self, proposal: Proposal, language: Language) -> str:
        """Return the sentence that says that the change is made."""
        return self._message("done", proposal)

    def listed(self, proposal: Proposal) -> Sequence[str]:
        """Return the lines of the list that follows the first sentence: by default, the swaps."""
        names = item_names(proposal)
        return [names.swap(line) for line in proposal.lines if line.new]

    def details(self, proposal: Proposal) -> Sequence[Message | None]:
        """Return more sentences for the question."""
        return ()

    def details_for_staff(self, proposal: Proposal) -> Sequence[object]:
        """Return the first lines of the ticket note."""
        return [self._message("for_staff", proposal)]

    # Parts

    def _next(self, proposal: Proposal) -> Message | None:
        return self._message("next", proposal) if self._has("next") else None

    def _money(self, proposal: Proposal, language: Language) -> list[Message]:
        sentences = [*money_sentences(proposal, language)]
        is_a_swap = any(line.new for line in proposal.lines)
        costs_the_same = is_a_swap and price_difference(proposal.lines) == 0
        return [Message("money.no_difference")] if costs_the_same and not sentences else sentences

    def _what_is_noted(self, proposal: Proposal) -> Iterator[Message]:
        """Yield what else is going back, and the reason that will be recorded."""
        if going_back := proposal.before.get("already_going_back"):
            names = item_names(proposal)
            items = [names.units(Item.model_validate(item)) for item in going_back]
            yield Message("action.besides", items=items)
        reason = proposal.arguments.get("reason")
        if not self._has("request"):  # a host's arguments of these names may mean anything
            return
        if reason:
            yield Message("action.reason", reason=quotable(reason))
        elif proposal.arguments.get("faulty"):
            yield Message("action.faulty")

    def _what_is_ruled_out(self, proposal: Proposal, language: Language) -> Iterator[str]:
        """Yield each rule that will then apply: in the shop's words, or else by what it refuses."""
        for rule in proposal.before.get("rules_out", ()):
            keys = [f"action.{kind}.noun" for kind in rule["kinds"]]
            nouns = [Message(key) for key in keys if shipped().has(key)]
            own_words = only_if_in(language, rule["say"])
            if nouns and not own_words:
                yield Message("action.rules_out_kinds", kinds=Either(nouns))
            else:
                yield language.as_sentence(own_words or language.choose(rule["say"]))

    def _stored_why(self, proposal: Proposal, language: Language) -> str:
        if stored := proposal.before.get("why"):
            return language.as_sentence(language.choose(stored))
        reason = proposal.refusal or "by_shop"
        return "" if reason == "rule" else self.why(Refusal(reason), language)

    def _has(self, part: str) -> bool:
        """Whether the kind has its own message of this name."""
        return shipped().has(f"action.{self._kind}.{part}")

    def _message(self, part: str, proposal: Proposal) -> Message:
        """Return the kind's own message of this name, or else the one that all kinds share."""
        key = f"action.{self._kind}.{part}" if self._has(part) else f"action.{part}"
        shared = {
            "name": self.name(proposal),
            "ticket": ticket_id(proposal.ticket or 0),
            "forget_everything": Message("answer.forget_everything"),
        }
        return Message(key, **shared | self.values(proposal))


def quotable(reason: object) -> str:
    """Return a reason as a question quotes it, with no full stop and no mark to end the quote."""
    return str(reason).translate(_QUOTATION_MARKS).rstrip(".。 ")


def item_names(proposal: Proposal) -> ItemNames:
    """Return the names for the items of the proposal's order, as it stood when it was asked."""
    return ItemNames(ordered_items(proposal), proposal.before.get("currency"))


def ordered_items(proposal: Proposal) -> list[Item]:
    return [Item.model_validate(item) for item in proposal.before.get("items", ())]


def _around(first: str, listed: Sequence[str], rest: Sequence[object], language: Language) -> str:
    """Join sentences into a paragraph, with any list after the first one."""
    if not listed:
        return language.sentences([first, *rest])
    lines = [language.show(first), *(f"- {language.show(line)}" for line in listed)]
    return "\n".join(filter(None, [*lines, language.sentences(rest)]))
