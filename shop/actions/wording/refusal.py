"""Why a change may not be made, for the customer and for the model."""

from dataclasses import dataclass, field
from pathlib import Path

from regulars.shop.actions.wording.items import short_name
from regulars.text.locales import Language, Message, Translations, shipped
from regulars.text.resources import load_yaml

_ADVICE: dict[str, str] = load_yaml(Path(__file__).parent.parent / "data" / "advice.yaml")


@dataclass(frozen=True)
class Refusal:
    """Why a change may not be made."""

    reason: str
    """Its code, which is stored. The customer is told `action.refusal.REASON`."""
    details: dict[str, object] = field(default_factory=dict)
    """Values for the model."""
    say: Translations | None = None
    """The shop's own explanation."""
    message: Message | None = None
    """What to tell the customer, if there is more to say than the reason's usual sentence."""

    def explanation(self, language: Language) -> str:
        """Return the sentences that tell the customer why."""
        rule = self._rule(language)
        if self.reason != "rule":
            usual = self.message or Message(f"action.refusal.{self.reason}")
            return language.sentences([usual, rule])
        if "item" not in self.details:
            return rule
        item = short_name(str(self.details["item"]))
        return language.text("action.refusal.rule_for_item", item=item, rule=rule)

    def advice(self) -> str:
        """Return what the model is told. It has the shop's words in each of their languages."""
        if self.reason not in _ADVICE:
            return self.explanation(shipped())
        rule = " / ".join(map(shipped().as_sentence, dict.fromkeys((self.say or {}).values())))
        advice = _ADVICE[self.reason].format(rule=rule and f" {rule}")
        return f"{advice} {_ADVICE['turns_on_faulty']}" if "faulty" in self.details else advice

    def _rule(self, language: Language) -> str:
        return language.as_sentence(language.choose(self.say)) if self.say else ""
