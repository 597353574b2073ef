"""`strategy games`: list the games, and keep one's own rules under a name."""

from argparse import ArgumentParser, Namespace

from strategy.cli import chosen, options, targets
from strategy.cli.console import DONE, Notes, print_json
from strategy.errors import InputError
from strategy.game.as_json import Json, rules_json
from strategy.game.rules import GAME_NAMES, Rules
from strategy.messages import counted
from strategy.saving import add_game
from strategy.tables import own_games


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [add NAME RULES... | remove NAME] [options]"
    parser.epilog = """examples:
  strategy games
  strategy games add board --colours red,green,blue,yellow,black --length 5
  strategy games add jotto --words words.txt --feedback matches     the file may go afterwards
  strategy lookup --game jotto
  strategy games remove jotto"""
    add = parser.add_argument
    add("action", nargs="?", choices=("add", "remove"), help="without one, list the games")
    add("name", nargs="?", type=options.typed, metavar="NAME", help="the name for --game")
    add("-q", "--quiet", action="store_true", help="list the bare names")
    add("--replace", action="store_true", help="let add replace your game of that name")
    options.add_json_option(parser)
    options.add_rules_options(parser, in_brief=False)


def run(args: Namespace) -> int:
    rules = chosen.named_rules(args)
    if args.action and args.name is None:
        raise InputError(f"give a name: strategy games {args.action} NAME")
    if args.action != "add" and (rules or args.replace):
        raise InputError("rules and --replace go with `strategy games add NAME`")
    if args.action is None:
        _show_all(args)
    elif args.action == "remove":
        own_games.remove(args.name)
        _report(args, {"removed": own_games.plain_name(args.name)}, f"Removed {args.name}.")
    elif rules is None:
        raise InputError("give the rules to keep, such as --length 5 or --words FILE")
    else:
        add_game(args.name, rules, args.replace, targets.named_files(args))
        name = own_games.plain_name(args.name)
        text = f"Added {name}: {rules}\nNext: strategy assist --game {name}"
        _report(args, {"games": [_entry(name, rules)]}, text)
    return DONE


def _report(args: Namespace, fields: Json, text: str) -> None:
    if args.json:
        print_json(fields)
    elif not args.quiet:
        print(text)


def _show_all(args: Namespace) -> None:
    if args.quiet and not args.json:  # Completion asks for these, so no file is opened.
        print(*own_games.names(), sep="\n")
        return
    notes = Notes()
    games = own_games.readable(notes.add)
    width = max(map(len, games))
    lines = [f"{name:{width}}  {_description(name, rules)}" for name, rules in games.items()]
    lines.append(f"\n`strategy games add NAME` keeps your own rules, in {own_games.folder()}")
    entries = [_entry(name, rules) for name, rules in games.items()]
    _report(args, {"games": entries, "notes": notes}, "\n".join(lines))


def _description(name: str, rules: Rules) -> str:
    text = str(rules).removeprefix(f"{name} (").removesuffix(")" * (name in GAME_NAMES))
    secrets = f"; {counted(rules.secrets, 'secret')}" * (not rules.words)
    return text + secrets + " (yours)" * (name not in GAME_NAMES)


def _entry(name: str, rules: Rules) -> Json:
    return {"name": name, "rules": rules_json(rules), "shipped": name in GAME_NAMES}
