"""The script that completes a program's commands and options in a shell. shtab writes it."""

from argparse import ArgumentParser
from collections.abc import Mapping

import shtab

from strategy.errors import InputError

# What completes a value: by the name that it is stored under, or else by its placeholder.
_VALUES = {
    "game": shtab.cmd("strategy games --quiet"),
    "completion": shtab.cmd(f"echo {' '.join(shtab.SUPPORTED_SHELLS)}"),
    "FILE": shtab.FILE,
    "TABLE": shtab.FILE,
    "DIR": shtab.DIRECTORY,
}


def script(shell: str, program: ArgumentParser, commands: Mapping[str, ArgumentParser]) -> str:
    """Return the script for a program, given the parser of each of its commands."""
    if shell not in shtab.SUPPORTED_SHELLS:
        raise InputError(f"--completion takes a shell: {', '.join(shtab.SUPPORTED_SHELLS)}")
    for parser in (program, *commands.values()):
        for action in parser._actions:
            if values := _VALUES.get(action.dest) or _VALUES.get(str(action.metavar)):
                vars(action)["complete"] = values
            elif not (action.option_strings or action.choices):  # such as a history
                vars(action)["complete"] = {"zsh": "( )"}  # With a hint, zsh inserts no option.
    if commands:
        add = program.add_subparsers(parser_class=ArgumentParser).add_parser
        for name, parser in commands.items():
            add(name, help=parser.description, parents=[parser], add_help=False)
    return shtab.complete(program, shell)
