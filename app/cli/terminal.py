"""A conversation in the terminal."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import closing
from itertools import takewhile
from pathlib import Path
from uuid import uuid4

from regulars.app.cli.output import err, out, print_json, print_table, printable
from regulars.graphs import Reply
from regulars.graphs.container import Container
from regulars.graphs.messenger import NOTICE
from regulars.graphs.turns import Message
from regulars.llm.choose import BUILT_IN
from regulars.llm.messages import STAFF
from regulars.shop.demo import CUSTOMERS
from regulars.shop.photos.blocks import as_block
from regulars.shop.photos.cleaning import cleaned
from regulars.storage.errors import BusyError, InputError
from regulars.storage.ids import owner_of
from regulars.text.resources import load_yaml
from regulars.text.words import Language

TEXTS = load_yaml(Path(__file__).parent / "data" / "terminal.yaml")
COMMANDS = [line.split()[0] for line in TEXTS["help"].splitlines()]


class Terminal:
    """An interactive chat between one customer and the agent.

    Replies go to standard output, and everything about them to standard error.
    """

    def __init__(
        self,
        container: Container,
        customer: str | None,
        thread: str | None,
        language: Language | None,
    ) -> None:
        self._container = container
        self._thread = str(uuid4()) if thread is None else thread
        self._customer = customer
        if customer is None and container.serves_demo():
            existing = container.conversations.find(self._thread)
            if existing and existing.customer_id in CUSTOMERS.values():
                self._customer = existing.customer_id
            else:
                self._customer = CUSTOMERS[language or _locale()]

    def ask(self, message: str) -> Reply:
        """Run a turn, and return its reply without printing it."""
        return self._container.turns.take(message, self._customer, self._thread)

    def say(self, message: Message) -> None:
        """Run a turn, and print the reply as it is written."""
        self._print_staff_messages()
        stream = self._container.turns.stream(message, self._customer, self._thread)
        with closing(stream):
            for piece in stream:
                if isinstance(piece, str):
                    print(printable(piece), end="", flush=True)
                else:
                    print(flush=True, end="\n" if piece.text else "")
                    self._explain(piece)

    def introduce(self) -> None:
        """Print who the customer is, and the thread's id."""
        err.print(printable(f"{self._customer or 'A guest'}, thread {self._thread}"), style="dim")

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
                err.print("\nStopped.", style="dim")
            except (InputError, BusyError) as error:
                err.print(f"Error: {error}", style="red")
        self._end()

    def _print_staff_messages(self) -> None:
        """Print what staff have written since the customer last spoke."""
        turns = self._container.memory.reader.transcript(
            owner_of(self._customer, self._thread), self._thread
        )
        since = takewhile(lambda turn: turn.role != "user", reversed(turns))
        for turn in reversed([turn for turn in since if turn.name in (STAFF, NOTICE)]):
            label = "[staff · 人工客服] " if turn.name == STAFF else ""
            print(printable(label + turn.text), flush=True)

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
            try:
                if line := session.prompt(printable(f"\n{self._customer or 'guest'}> ")).strip():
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
            print_table(["date", "text"], ((f.at, f.text) for f in facts), "Nothing is remembered.")
        elif command == "/photo":
            self.say(_with_a_photo(argument))
        elif command == "/export":
            print_json(
                self._container.memory_manager.export(owner_of(self._customer, self._thread))
            )
        else:
            if command != "/help":
                err.print(printable(f"There is no command {command}."), style="red")
            out.print(TEXTS["help"].rstrip())

    def _welcome(self) -> None:
        self.introduce()
        err.print("Type /help for commands.", style="dim")
        if self._container.serves_demo() and self._customer in TEXTS["suggestions"]:
            err.print(TEXTS["suggestions"][self._customer], style="cyan")

    def _end(self) -> None:
        """End the current thread, if it exists and is this customer's."""
        thread = self._container.conversations.find(self._thread)
        if thread and thread.customer_id == self._customer:
            self._container.conversations.end(self._thread)

    def _explain(self, reply: Reply) -> None:
        """Print what was behind a reply: the memories recalled and the tools run."""
        notes = [f"recalled {m.kind}: {' '.join(m.text.split())[:80]}" for m in reply.recalled]
        notes += [
            f"ran {use.name}({', '.join(map(str, use.args.values()))[:80]})" for use in reply.tools
        ]
        if reply.model == BUILT_IN and self._container.model:
            notes.append("answered by the built-in responder")
        if reply.with_staff:
            notes.append(TEXTS["with_staff"])
        for note in notes:
            err.print(printable(f"  · {note}"), style="dim")


def _with_a_photo(argument: str) -> Message:
    """Build a message from /photo's argument: a path, in quotes if it has a space, then text."""
    match = re.fullmatch(r"""(?:"([^"]+)"|'([^']+)'|(\S+))\s*(.*)""", argument)
    if match is None:
        raise InputError("Name a file: /photo FILE, and then any words.")
    path = Path(match[1] or match[2] or match[3]).expanduser()
    try:
        return [match[4], as_block(cleaned(path.read_bytes()))]
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None


def _locale() -> Language:
    name = os.environ.get("LC_ALL") or os.environ.get("LANG") or ""
    return "en" if name.startswith("en") else "zh"
