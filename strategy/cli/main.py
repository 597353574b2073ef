"""Picks the command, and imports only that one: a lookup must start fast."""

import gc
import sys
from typing import TYPE_CHECKING, Any

from strategy import __version__
from strategy.cli.console import DONE, guarded
from strategy.errors import InputError

if TYPE_CHECKING:  # Most lookups do without it.
    from strategy.cli.arguments import Parser

# name: (module with `configure(parser)` and `run(args)`, summary)
COMMANDS = {
    "lookup": ("lookup", "the next best guess after a history"),
    "solve": ("solve", "play a secret out, round by round"),
    "score": ("score", "the score of a guess against a secret"),
    "assist": ("assist", "advise you in a game played elsewhere"),
    "play": ("play", "host a game for you"),
    "secret": ("secret", "draw a secret that is hard to find, for you to hide"),
    "page": ("page", "open a page that advises and hosts games, for any phone too"),
    "review": ("review", "grade each guess of a played game"),
    "verify": ("verify", "replay every secret through a table or anyone's tree"),
    "check": ("check", "check the proof that no tree does better"),
    "games": ("games", "list the games, and keep your own rules under a name"),
    "tables": ("tables", "list and compare the tables at hand"),
    "export": ("export", "write a tree as text, a graph or a page to play from"),
    "import": ("importing", "check a tree and store it as a table"),
}
_HELP = """\
usage: strategy COMMAND [options]

Best play in Bulls and Cows, Mastermind, Wordle and their variants.
A score is written 1A2B: 1 bull (right symbol, right place) and 2 cows (right symbol, elsewhere).
In Wordle it is a mark for each place, such as gy..y. For other ways to score, give --feedback.

commands:
{commands}

examples:
  strategy lookup 1234 1A2B                 what to guess after 1234 scored 1A2B
  strategy assist --game mastermind         advice, round by round
  strategy assist --game wordle             the same with marks, such as gy..y
  strategy play                             guess the computer's secret
  strategy page                             advice and play in the browser, offline
  strategy solve 5931                       watch best play find 5931
  strategy verify --max-rounds 7            check that no secret takes longer
  strategy check                            check that no tree is shorter, or has a lower total

`strategy COMMAND --help` lists a command's options; `strategy --version` prints the version.
For Tab to complete commands and options: eval "$(strategy --completion bash)", or zsh."""


def main(argv: list[str] | None = None) -> int:
    """Run the `strategy` command and return its exit code."""
    if argv is not None:
        return guarded("strategy", _run, argv)
    # A command spends most of its time importing, where collecting garbage only slows it.
    gc.set_threshold(100_000)
    code = guarded("strategy", _run, sys.argv[1:])
    gc.freeze()
    return code


def _run(argv: list[str]) -> int:
    if argv[:1] == ["help"]:
        argv = [*argv[1:], "--help"]
    at = next((at for at, word in enumerate(argv) if word in COMMANDS), None)
    if at is None or (at > 0 and not argv[0].startswith("-")):
        return _without_command(argv)
    command, words = _module(argv[at]), argv[:at] + argv[at + 1 :]
    if argv[at] == "lookup" and (few := command.FewOptions(words)).complete:
        return int(command.run(few))
    try:
        args = _parser(argv[at]).read(words)
    except SystemExit:  # It has printed the help.
        return DONE
    return int(command.run(args))


def _module(name: str) -> Any:
    return __import__(f"strategy.cli.commands.{COMMANDS[name][0]}", fromlist=["run"])


def _parser(name: str) -> "Parser":
    from strategy.cli.arguments import Parser

    summary = COMMANDS[name][1]
    parser = Parser(f"strategy {name}", f"{summary[0].upper()}{summary[1:]}.")
    _module(name).configure(parser)
    return parser


def _completion(argv: list[str]) -> str:
    from strategy.cli.arguments import Parser
    from strategy.cli.completion import script

    program = Parser("strategy", "")
    program.add_argument("--version", action="store_true", help="print the version")
    program.add_completion_option()
    commands = {name: _parser(name) for name in COMMANDS}
    return script(program.read(argv).completion, program, commands)


def _without_command(argv: list[str]) -> int:
    """Print the help or the version, or raise with the command that was probably meant."""
    from difflib import get_close_matches

    from strategy.messages import join

    if not argv or argv[0] in ("-h", "--help"):
        lines = [f"  {name:8} {summary}" for name, (_, summary) in COMMANDS.items()]
        print(_HELP.format(commands="\n".join(lines)))
        return DONE
    if argv[0] in ("-V", "--version"):
        print(f"strategy {__version__}")
        return DONE
    if argv[0].partition("=")[0] == "--completion":
        print(_completion(argv))
        return DONE
    hint = f"the commands are {', '.join(COMMANDS)}"
    if close := get_close_matches(argv[0].lower(), COMMANDS, 1):
        hint = f"did you mean `strategy {close[0]}`?"
    elif argv[0].isdigit():
        hint = f"did you mean `strategy lookup {join(argv)}`?"
    elif argv[0].startswith("build"):
        hint = "tables are built by `build-tables`"
    raise InputError(f"{argv[0]!r} is not a command; {hint}")
