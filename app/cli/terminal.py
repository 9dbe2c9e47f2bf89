"""A conversation in the terminal."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import closing
from itertools import takewhile
from pathlib import Path
from typing import Any
from uuid import uuid4

from regulars.app.cli.output import err, out, print_json, print_table, printable
from regulars.graphs import Reply
from regulars.graphs.container import Container
from regulars.graphs.messenger import NOTICE
from regulars.llm.choose import BUILT_IN
from regulars.llm.messages import STAFF
from regulars.shop.demo import CUSTOMERS, demo_customer
from regulars.shop.photos.blocks import as_block
from regulars.shop.photos.cleaning import cleaned
from regulars.storage.errors import BusyError, InputError
from regulars.storage.ids import owner_of
from regulars.text.locales import SOURCE, Message, message_of
from regulars.text.locales.codes import locale_of
from regulars.text.locales.detection import language_of

COMMANDS = [line.split()[0] for line in Message("terminal.help").splitlines()]


class Terminal:
    """An interactive chat between one customer and the agent.

    Replies go to standard output, and everything about them to standard error. That is in the
    conversation's language, or until it has one in the system's or the shop's.
    """

    def __init__(
        self, container: Container, customer: str | None, thread: str | None, first_message: str
    ) -> None:
        self._container = container
        self._thread = str(uuid4()) if thread is None else thread
        self._customer = customer
        self._language = container.languages.get(_system_language())
        if customer is None and container.serves_demo():
            existing = container.conversations.find(self._thread)
            if existing and existing.customer_id in CUSTOMERS.values():
                self._customer = existing.customer_id
            else:
                self._customer = demo_customer(_language_of(first_message) or _system_language())

    def ask(self, message: str) -> Reply:
        """Run a turn, and return its reply without printing it."""
        return self._container.turns.take(message, self._customer, self._thread)

    def say(self, message: str | list[str | dict[str, Any]]) -> None:
        """Run a turn, and print the reply as it is written."""
        self._print_staff_messages()
        stream = self._container.turns.stream(message, self._customer, self._thread)
        with closing(stream):
            for piece in stream:
                if isinstance(piece, str):
                    print(printable(piece), end="", flush=True)
                else:
                    print(flush=True, end="\n" if piece.text else "")
                    self._choose_language()
                    self._explain(piece)

    def introduce(self, first_message: str = "") -> None:
        """Print who the customer is, and the thread's id."""
        self._choose_language(first_message)
        key = "terminal.customer" if self._customer else "terminal.guest"
        err.print(self._text(key, customer=self._customer, thread=self._thread), style="dim")

    def converse(self) -> None:
        """Read and handle messages and /commands until the input ends or the user quits."""
        self._welcome()
        for line in self._lines():
            command, _, argument = line.partition(" ")
            if command in ("/quit", "/exit"):
                break
            try:
                if command.startswith("/") and command[1:].isalpha():
                    self._run_command(command, argument.strip())
                else:
                    self.say(line)
            except KeyboardInterrupt:
                err.print(f"\n{self._text('terminal.stopped')}", style="dim")
            except (InputError, BusyError) as error:
                err.print(self._text("terminal.error", error=message_of(error)), style="red")
        self._end()

    def _text(self, key: str, /, **values: object) -> str:
        return printable(self._language.text(key, **values))

    def _choose_language(self, new_text: str = "") -> None:
        """Follow the conversation's language. A demo customer begins in their own."""
        owner = owner_of(self._customer, self._thread)
        hint = self._demo_language() or _system_language()
        self._language = self._container.language_chooser.for_thread(
            owner, self._thread, new_text=new_text, hint=hint
        )

    def _demo_language(self) -> str | None:
        """Return the code of the customer's language, if they are one of the demo shop's."""
        codes = {customer: code for code, customer in CUSTOMERS.items()}
        return codes.get(self._customer or "") if self._container.serves_demo() else None

    def _print_staff_messages(self) -> None:
        """Print what staff have written since the customer last spoke."""
        turns = self._container.memory.reader.transcript(
            owner_of(self._customer, self._thread), self._thread
        )
        since = takewhile(lambda turn: turn.role != "user", reversed(turns))
        for turn in reversed([turn for turn in since if turn.name in (STAFF, NOTICE)]):
            labelled = self._text("terminal.from_staff", text=turn.text)
            print(labelled if turn.name == STAFF else printable(turn.text), flush=True)

    def _lines(self) -> Iterator[str]:
        """Yield the non-empty lines of input, from a prompt or from a pipe."""
        if not sys.stdin.isatty():
            yield from filter(None, map(str.strip, sys.stdin))
            return
        from prompt_toolkit import PromptSession
        from prompt_toolkit.completion import WordCompleter

        session: PromptSession[str] = PromptSession(
            completer=WordCompleter(COMMANDS, sentence=True), complete_while_typing=False
        )
        while True:
            name = self._customer or self._text("terminal.guest_prompt")
            try:
                if line := session.prompt(printable(f"\n{name}> ")).strip():
                    yield line
            except (EOFError, KeyboardInterrupt):
                return

    def _run_command(self, command: str, argument: str) -> None:
        if command in ("/new", "/customer"):
            self._end()
            self._thread = str(uuid4())
            if command == "/customer":
                self._customer = argument or None
                self._welcome()
            else:
                self.introduce()
        elif command in ("/memories", "/memory"):
            self._container.memory_manager.flush()
            facts = self._container.memory_manager.facts(owner_of(self._customer, self._thread))
            headers = [self._text("terminal.date"), self._text("terminal.text")]
            rows = ((fact.at, fact.text) for fact in facts)
            print_table(headers, rows, self._text("terminal.nothing_remembered"))
        elif command == "/photo":
            self.say(_with_a_photo(argument))
        elif command == "/export":
            print_json(
                self._container.memory_manager.export(owner_of(self._customer, self._thread))
            )
        else:
            if command != "/help":
                err.print(self._text("terminal.no_such_command", command=command), style="red")
            out.print(self._text("terminal.help"))

    def _welcome(self) -> None:
        self.introduce()
        err.print(self._text("terminal.welcome"), style="dim")
        if not self._demo_language():
            return
        err.print(self._text("terminal.try_the_demo"), style="cyan")
        for code, customer in CUSTOMERS.items():
            if customer != self._customer:
                theirs = self._container.languages.get(code)
                err.print(theirs.text("terminal.switch_to", customer=customer), style="cyan")

    def _end(self) -> None:
        """End the current thread, if it exists and is this customer's."""
        thread = self._container.conversations.find(self._thread)
        if thread and thread.customer_id == self._customer:
            self._container.conversations.end(self._thread)

    def _explain(self, reply: Reply) -> None:
        """Print what was behind a reply: the memories recalled and the tools run."""
        notes = []
        for memory in reply.recalled:
            excerpt = " ".join(memory.text.split())[:80]
            notes.append(self._text("terminal.recalled", kind=memory.kind, text=excerpt))
        for use in reply.tools:
            arguments = ", ".join(map(str, use.args.values()))[:80]
            notes.append(self._text("terminal.ran", call=f"{use.name}({arguments})"))
        if reply.model == BUILT_IN and self._container.model:
            notes.append(self._text("terminal.built_in"))
        if reply.with_staff:
            notes.append(self._text("terminal.with_staff"))
        for note in notes:
            err.print(f"  · {note}", style="dim")


def _with_a_photo(argument: str) -> list[str | dict[str, Any]]:
    """Build a message from /photo's argument: a path, in quotes if it has a space, then text."""
    match = re.fullmatch(r"""(?:"([^"]+)"|'([^']+)'|(\S+))\s*(.*)""", argument)
    if match is None:
        raise InputError(Message("terminal.no_file"))
    path = Path(match[1] or match[2] or match[3]).expanduser()
    try:
        return [match[4], as_block(cleaned(path.read_bytes()))]
    except OSError as error:
        raise InputError(
            Message("terminal.unreadable_file", path=path, cause=error.strerror)
        ) from None


def _language_of(message: str) -> str | None:
    """Return the code of the message's language. Latin letters too few to tell are the source's."""
    return language_of(message) or (SOURCE if re.search("[A-Za-z]{2}", message) else None)


def _system_language() -> str | None:
    """Return the code of the system's locale, or None if that names no language, as "C" does."""
    names = map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))
    code = re.split("[.@]", next(filter(None, names), ""))[0]
    return code if locale_of(code) else None
