"""Adding a language from the console, where nobody can wait for the model to write it."""

import logging

from regulars.app.services.language_writer import LanguageWriter
from regulars.app.services.translator import Translator
from regulars.graphs.container import Container
from regulars.storage.work.jobs import HOME, Job

log = logging.getLogger(__name__)

WRITE_LANGUAGE = "write_language"
"""The kind of job that writes the messages that a language lacks. Its key is the code."""


class LanguageJobs:
    """Has the model write a language's missing messages in the background."""

    def __init__(self, container: Container, translator: Translator) -> None:
        self._worker = container.home.worker
        self._languages = container.languages
        self._writer = LanguageWriter(container.languages, translator)
        self._worker.handle(WRITE_LANGUAGE, self._write, "learning")

    def queue(self, code: str) -> None:
        self._worker.queue(Job(WRITE_LANGUAGE, HOME, code))

    def _write(self, owner: str, code: str) -> None:
        report = self._writer.fill(code, lambda written, missing: None)
        if report.stopped_by:  # the page still counts what is missing, and offers another try
            log.warning("Writing the language %s stopped: %s", code, report.stopped_by)
