"""An argument parser for command lines that hold scores."""

import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from typing import NoReturn

from strategy.cli.console import terminal_size
from strategy.errors import InputError


def _formatter(prog: str) -> RawDescriptionHelpFormatter:
    """Return a formatter that is told its width: argparse would import shutil to find it."""
    columns, _ = terminal_size(sys.stdout) or (80, 24)
    return RawDescriptionHelpFormatter(prog, width=min(columns, 100) - 2)


class Parser(ArgumentParser):
    """Takes options anywhere, and does not mistake `-1`, `-2+1`, `-g--y` or `->` for one."""

    def __init__(self, prog: str, description: str) -> None:
        super().__init__(prog, None, description, formatter_class=_formatter, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; see `{self.prog} --help`")

    def add_completion_option(self) -> None:
        purpose = "print the script that makes Tab complete in bash, zsh or another shell"
        self.add_argument("--completion", metavar="SHELL", help=purpose)

    def read(self, argv: list[str]) -> Namespace:
        """Return the parsed arguments. While parsing, a space hides each dash that is no option."""
        end = argv.index("--") if "--" in argv else len(argv)
        words = [word if _is_option(word) else _hidden(word) for word in argv[:end]]
        words += map(_hidden, argv[end + 1 :])
        args = self.parse_intermixed_args(words)
        typed = {_hidden(word): word for word in argv}
        for name, value in vars(args).items():
            if isinstance(value, str):
                setattr(args, name, typed.get(value, value))
            elif isinstance(value, list):
                setattr(args, name, [typed.get(item, item) for item in value])
        return args


def _is_option(word: str) -> bool:
    is_marks = not word.lower().strip("-.gy")
    return word.startswith("-") and word.lstrip("-")[:1].isalpha() and not is_marks


def _hidden(word: str) -> str:
    return f" {word}" if word.startswith("-") else word
