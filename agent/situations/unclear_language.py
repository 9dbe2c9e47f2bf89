"""Situation: the customer's words do not yet show their language, as "70001" does not."""

from collections.abc import Sequence

from langchain_core.messages import AnyMessage

from regulars.agent.briefing import Briefing, Effect
from regulars.agent.situations.situation import Situation
from regulars.text.locales import SOURCE


class UnclearLanguage(Situation):
    """Tells the model which language code will write in, unless it is that of the prompt."""

    def detect(self, briefing: Briefing, messages: Sequence[AnyMessage]) -> Effect | None:
        language = briefing.language
        if briefing.language_choice.spoken or language.code == SOURCE:
            return None
        return Effect(f"Unless their words show another language, use {language.english_name}.")
