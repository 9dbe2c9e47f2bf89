"""Having the model write the messages that a language lacks."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from regulars.app.services.language_batches import batches, request_for
from regulars.app.services.translator import (
    TranslationError,
    Translator,
    UnusableTranslationError,
)
from regulars.text.locales import SOURCE, Language, Message
from regulars.text.locales.checks import (
    ANSWERS,
    STAFF_SECTIONS,
    fault_in,
    fault_in_answers,
    section_of,
)
from regulars.text.locales.codes import base_of
from regulars.text.locales.language import PLACEHOLDER
from regulars.text.locales.languages import Languages
from regulars.text.tokens import PER_MESSAGE, count_tokens

MOST_FAILED_BATCHES = 3
"""After this many batches in a row of which nothing could be kept, the model is given up on."""
WORDS_THAT_MAY_STAY = 3
"""A text of more words that comes back unchanged has not been translated."""

_PROMPT = (Path(__file__).parent / "prompts" / "language.md").read_text("utf-8")


@dataclass
class WritingReport:
    """What came of one run."""

    written: int = 0
    faults: dict[str, str] = field(default_factory=dict)
    """What was wrong with each text that failed twice, by its key."""
    stopped_by: TranslationError | None = None


class LanguageWriter:
    """Fills a language's gaps batch by batch, and saves each batch as soon as it is checked."""

    def __init__(self, languages: Languages, translator: Translator) -> None:
        self._languages = languages
        self._translator = translator

    def fill(self, code: str, progress: Callable[[int, int], None]) -> WritingReport:
        """Write what the language lacks. `progress` is told how many of how many are written."""
        missing = self._languages.status(code).missing
        report, failed_batches = WritingReport(), 0
        for batch in batches(missing, self._translator.answer_tokens):
            progress(report.written, len(missing))
            written_before = report.written
            try:
                self._write(code, batch, report)
                if faulty := {key: text for key, text in batch.items() if key in report.faults}:
                    self._write(code, faulty, report)
            except UnusableTranslationError as error:
                unwritten = self._languages.status(code).missing
                report.faults |= {key: str(error) for key in batch if key in unwritten}
            except TranslationError as error:
                report.stopped_by = error
                break
            failed_batches = 0 if report.written > written_before else failed_batches + 1
            if failed_batches == MOST_FAILED_BATCHES:
                report.stopped_by = TranslationError(Message("error.translation.unusable"))
                break
        return report

    def _write(self, code: str, batch: Mapping[str, str], report: WritingReport) -> None:
        """Ask for a batch, save the texts that pass, and put the others' faults in the report."""
        language = self._languages.status(code).language
        last_faults = {key: report.faults.pop(key) for key in batch if key in report.faults}
        room = self._translator.prompt_tokens - count_tokens(_PROMPT) - 2 * PER_MESSAGE
        answer = self._translator.ask(_PROMPT, request_for(batch, language, last_faults, room))
        texts = {key: answer.get(key, "") for key in batch}
        faults = _faults_in(texts, batch, language)
        passed = {key: text for key, text in texts.items() if key not in faults}
        if passed:
            self._languages.add(code, passed)
        report.written += len(passed)
        report.faults |= faults


def _faults_in(
    texts: Mapping[str, str], english: Mapping[str, str], language: Language
) -> dict[str, str]:
    """Return the fault of each text that has one. A yes that is also a no fails all the answers."""
    faults: dict[str, str] = {}
    for key, text in texts.items():
        if fault := fault_in(language.code, key, text):
            faults[key] = fault
        elif text == english[key] and _has_to_differ(key, text, language):
            faults[key] = Message("error.translation.unchanged")
    answers = {k: text for k, text in texts.items() if section_of(k) == ANSWERS and k not in faults}
    if fault := fault_in_answers(language.code, {**language.texts, **answers}):
        faults |= dict.fromkeys(answers, fault)
    return faults


def _has_to_differ(key: str, english: str, language: Language) -> bool:
    """Whether it is a sentence for customers. What staff read may be a command or an example."""
    if section_of(key) in STAFF_SECTIONS or base_of(language.code) == SOURCE:
        return False
    words = [word for word in PLACEHOLDER.sub("", english).split() if word.isalpha()]
    return len(words) > WORDS_THAT_MAY_STAY
