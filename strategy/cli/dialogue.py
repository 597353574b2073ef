"""The prompt loop of the interactive commands."""

import io
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from strategy.cli import console
from strategy.cli.console import note
from strategy.errors import InputError, LimitError
from strategy.game.rules import Rules
from strategy.messages import printable
from strategy.parsing.codes import as_guess
from strategy.parsing.text import visible

_QUIT = ("quit", "exit", "q")


class Command(NamedTuple):
    """Something to type in place of a move. Its action gets the rest of the line."""

    usage: str
    purpose: str
    action: Callable[[str], None]

    @property
    def name(self) -> str:
        return self.usage.split()[0]


class Dialogue:
    """Reads lines until the game is over. A line is a command, or else a move."""

    def __init__(self, rules: Rules, moves: dict[str, str], commands: list[Command]) -> None:
        """`moves` holds an example of each kind of move, with its meaning."""
        self.rules, self.moves = rules, moves
        self.commands = [
            *commands,
            Command("help", "show this list", lambda _: self.show_help()),
            Command("quit", "leave", lambda _: self.end()),
        ]
        self.over = False
        self._piped = None if sys.stdin.isatty() else console.input_lines()
        if self._piped is None:
            if isinstance(sys.stdin, io.TextIOWrapper):
                sys.stdin.reconfigure(errors="replace")
            with suppress(ImportError):
                import readline  # noqa: F401  (It gives `input` line editing.)

    def run(self, prompt: Callable[[], str], move: Callable[[str], None]) -> None:
        """Take lines until `end` is called or the input ends. A bad line is just asked again."""
        while not self.over:
            try:
                line = visible(self._ask(prompt())).strip()
            except EOFError:
                print()
                return
            if self._piped:
                print(line)
            try:
                if line:
                    self._obey(line, move)
            except InputError as error:
                note(f"{error} (type {self.spelt('help')} for help)")
            except LimitError as error:
                note(str(error))

    def end(self) -> None:
        self.over = True

    def spelt(self, usage: str) -> str:
        """Return a command as it must be typed: with a slash where it could be a guess."""
        return f"/{usage}" if as_guess(usage.split()[0], self.rules) else usage

    def show_help(self) -> None:
        entries = self.moves | {self.spelt(each.usage): each.purpose for each in self.commands}
        width = max(map(len, entries))
        for usage, purpose in entries.items():
            print(f"  {usage:{width}}  {purpose}")

    def _ask(self, prompt: str) -> str:
        """Return the next line. Input ends too when nobody is left to read the answers."""
        sys.stdout.flush()
        if console.reader_has_gone():
            raise EOFError
        if self._piped is None:
            return input(printable(prompt))
        print(prompt, end="", flush=True)
        if (line := next(self._piped, None)) is None:
            raise EOFError
        return line

    def _obey(self, line: str, move: Callable[[str], None]) -> None:
        word, _, rest = line.partition(" ")
        name = word.lower().removeprefix("/")
        if not word.startswith("/") and self._is_code(word):
            move(line)
            return
        if name in _QUIT:
            name = "quit"
        elif name == "?" and name not in self.moves:
            name = "help"
        command = next((each for each in self.commands if each.name == name), None)
        if command is None and word.startswith("/") and "/" not in self.rules.symbols:
            raise InputError(f"{word} is not a command")
        if command is None or (rest and command.usage == name):
            move(line)
        else:
            command.action(rest.strip())

    def _is_code(self, word: str) -> bool:
        """Return whether a word is a legal guess or the first symbol of one, and so no command."""
        if guess := as_guess(word, self.rules):
            return self.rules.guess_fault(guess) is None
        return len(word) == 1 and word.casefold() in self.rules.symbols.casefold()
