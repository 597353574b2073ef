"""The arguments that commands share: the rules, the table, the stakes and the history."""

import os
import sys
from typing import TYPE_CHECKING, Any

from strategy.advice.adviser import TIME_LIMIT, Adviser
from strategy.cli import console
from strategy.cli.console import note
from strategy.command_lines import WordFiles, build_command
from strategy.errors import InputError, TableError
from strategy.game.feedback import FEEDBACKS
from strategy.game.objectives import OBJECTIVES, Equilibrium
from strategy.game.rules import DEFAULT_GAME, GAME_NAMES, Rules, named_game
from strategy.messages import Note
from strategy.tables import catalog, loading, storage
from strategy.tables.stored import IMPORTED, METHODS, RANDOM, RULES, StoredTable, agreed_rules

if TYPE_CHECKING:  # Most lookups do without it.
    from argparse import ArgumentParser, Namespace

_LISTS = ("words", "list", "dictionary")  # the options that give the secrets as words
_PATIENCE = 0.5  # seconds to wait for a pipe that was not asked for with `-`
_RULES_IN_BRIEF = """\
--game NAME   such as mastermind or wordle; `strategy games` lists them
codes         --length N, --symbols 0-9A-F, --colours 6, --repeats,
              --no-repeats, --no-leading-zero, --weights FILE
words         --words FILE, --list A,B, --dictionary en, --without A,B
guesses       --guess-repeats, --guess-leading-zero, --guess-words FILE
scores        --feedback NAME, --hard-mode"""


def typed(word: str) -> str:
    """Return an argument as text, taking it for UTF-8 where the locale could not decode it."""
    undecoded = any("\udc80" <= character <= "\udcff" for character in word)
    return os.fsencode(word).decode(errors="replace") if undecoded else word


def _refusal(reason: str) -> Exception:
    from argparse import ArgumentTypeError

    return ArgumentTypeError(reason)


def count(word: str) -> int:
    """Return an argument as a whole number from 1."""
    if not word.isdecimal() or int(word) < 1:
        raise _refusal(f"{word.strip()!r} is not a whole number from 1")
    return int(word)


def amount(word: str) -> int:
    """Return an argument as a whole number from 0."""
    if not word.isdecimal():
        raise _refusal(f"{word.strip()!r} is not a whole number from 0")
    return int(word)


def seconds(word: str) -> float:
    """Return an argument as a time limit."""
    try:
        if float(word) >= 0:
            return float(word)
    except ValueError:
        pass
    raise _refusal(f"{word.strip()!r} is not 0 seconds or more")


def add_json_option(parser: "ArgumentParser") -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def add_rules_options(parser: "ArgumentParser", in_brief: bool = True) -> None:
    group = parser.add_argument_group("rules")
    games = f"{', '.join(GAME_NAMES)}, or one of `strategy games`"
    group.add_argument("--game", type=typed, metavar="NAME", help=games)
    group.add_argument("--length", type=int, metavar="N", help="places in a code")
    group.add_argument("--symbols", type=typed, metavar="STRING", help="such as RGBY or 0-9A-F")
    group.add_argument(
        "--colours",
        "--colors",
        type=typed,
        metavar="NAMES",
        help="such as red,green,blue, or their number; alone, 4 such pegs with repeats",
    )
    group.add_argument("--repeats", action="store_true", help="a symbol may occur again")
    group.add_argument("--no-repeats", action="store_true", help="no symbol occurs twice")
    group.add_argument("--no-leading-zero", action="store_true", help="no code starts with 0")
    group.add_argument("--words", metavar="FILE", help="play with the words in a file")
    lists: dict[str, Any] = {"type": typed, "action": "append", "metavar": "A,B"}
    group.add_argument("--list", **lists, help="play with these words")
    group.add_argument("--dictionary", metavar="LANGUAGE", help="a language's words: en, de, ...")
    group.add_argument("--without", **lists, help="words that are neither guessed nor the secret")
    group.add_argument("--hard-mode", action="store_true", help="a guess must use all marks so far")
    group.add_argument("--feedback", choices=FEEDBACKS, metavar="NAME", help=", ".join(FEEDBACKS))
    group.add_argument("--guess-repeats", action="store_true", help="a guess may repeat a symbol")
    group.add_argument("--guess-leading-zero", action="store_true", help="a guess may start with 0")
    group.add_argument("--guess-words", metavar="FILE", help="more words that may be guessed")
    group.add_argument("--weights", metavar="FILE", help="how likely each secret is")
    if in_brief:
        group.title = "rules (`strategy games --help` explains each)"
        group.description = _RULES_IN_BRIEF
        group._group_actions.clear()  # SUPPRESS would hide them from Tab completion too.


def add_table_options(parser: "ArgumentParser", follows_rules: bool = False) -> None:
    methods = (*METHODS, *[RANDOM] * follows_rules, IMPORTED)
    purpose = "follow a rule, or pick" if follows_rules else "pick"
    group = parser.add_argument_group("table")
    group.add_argument("--table", metavar="FILE", help="use this table, and its rules")
    group.add_argument(
        "--method",
        choices=methods,
        metavar="NAME",
        help=f"{purpose} among a game's tables (default: the best): {', '.join(methods)}",
    )
    group.add_argument(
        "--objective", choices=OBJECTIVES, metavar="NAME", help=f"likewise: {', '.join(OBJECTIVES)}"
    )
    parser.set_defaults(follows_rules=follows_rules)
    if follows_rules:
        group.add_argument("--seed", type=int, metavar="N", help=f"makes {RANDOM} repeatable")


def add_advice_options(parser: "ArgumentParser", follows_rules: bool = False) -> None:
    """Add the options that `chosen_adviser` reads."""
    parser.add_argument(
        "--time-limit",
        type=seconds,
        default=TIME_LIMIT,
        metavar="SECONDS",
        help=f"for each search off the table's tree (default {TIME_LIMIT:g})",
    )
    add_rules_options(parser)
    add_table_options(parser, follows_rules)


def add_stakes_options(parser: "ArgumentParser", rounds_left: bool = True) -> None:
    add = parser.add_argument_group("what is at stake").add_argument
    if rounds_left:
        add("--rounds-left", type=count, metavar="K", help="find the most within K more guesses")
    add("--consistent", action="store_true", help="every guess must be a candidate")


def add_shuffle_option(parser: "ArgumentParser", may_pick: bool = False) -> None:
    """Add the option that `shuffled` reads. Given no seed, it is True."""
    purpose = "play what a code-maker cannot foresee; one seed is one whole strategy"
    parser.add_argument(
        "--shuffle",
        type=int,
        metavar="SEED",
        help=purpose + ", and one is picked if none is given" * may_pick,
        nargs="?" if may_pick else None,
        const=True if may_pick else None,
    )


def names_secrets(args: "Namespace") -> bool:
    """Return whether the options say which codes may be the secret."""
    given = args.game, args.length, args.symbols, args.words, args.list, args.dictionary
    return any(value is not None for value in given) or _restricts_codes(args)


def _restricts_codes(args: "Namespace") -> bool:
    return bool(args.repeats or args.no_repeats or args.no_leading_zero)


def widens_guesses(args: "Namespace") -> bool:
    return bool(args.guess_repeats or args.guess_leading_zero or args.guess_words is not None)


def named_rules(args: "Namespace", own: Rules | None = None, notify: Note = note) -> Rules | None:
    """Return the rules that the options name, or None if they name none.

    Options that name no secrets apply to a file's `own` rules, or else to the default game.
    """
    rules = _whole_rules(args, own, notify)
    if args.without is None:
        return rules
    from strategy.parsing.word_lists import without_typed

    return without_typed(rules or own or named_game(), args.without, notify)


def _whole_rules(args: "Namespace", own: Rules | None, notify: Note) -> Rules | None:
    if names_secrets(args) or (args.colours is not None and own is None):
        return _with_play_options(_named_secrets(args, notify), args, notify)
    if own and args.colours is not None:
        return _with_play_options(own.with_colours(args.colours), args, notify)
    if args.feedback or args.hard_mode or widens_guesses(args) or args.weights is not None:
        return _with_play_options(own or named_game(), args, notify)
    return None


def _named_secrets(args: "Namespace", notify: Note) -> Rules:
    custom = (args.symbols, args.colours) != (None, None) or _restricts_codes(args)
    if lists := [f"--{name}" for name in _LISTS if getattr(args, name) is not None]:
        if custom or args.game or lists[1:]:
            others = "--game, --symbols, --colours, --repeats, --no-repeats or --no-leading-zero"
            raise InputError(
                f"{lists[0]} is the list of secrets, so it cannot go with "
                f"{' or '.join(lists[1:]) or others}"
            )
        return _listed_secrets(args, notify)
    game = _game_named(DEFAULT_GAME if args.game is None else args.game)
    if not game.words:
        return _changed(game, args)
    if custom or args.length not in (None, game.length):
        raise InputError(
            f"{args.game} is a list of secrets, which --length, --symbols, --colours, "
            "--repeats, --no-repeats and --no-leading-zero cannot change"
        )
    return game


def _game_named(name: str) -> Rules:
    if name in GAME_NAMES:
        return named_game(name)
    from strategy.tables.own_games import rules_named

    return rules_named(name)


def _listed_secrets(args: "Namespace", notify: Note) -> Rules:
    from strategy.parsing.dictionaries import read_dictionary
    from strategy.parsing.word_lists import listed_rules, read_words

    if args.list is not None:
        return listed_rules(",".join(args.list), args.length, notify)
    if args.dictionary is not None:
        return read_dictionary(args.dictionary, args.length)
    return read_words(
        args.words, args.length, guess_words=args.guess_words, weights=args.weights, note=notify
    )


def _changed(game: Rules, args: "Namespace") -> Rules:
    """Return a game without a word list, changed in each part that the options name."""
    if args.repeats and args.no_repeats:
        raise InputError("give either --repeats or --no-repeats")
    if args.symbols in list("23456789"):
        count = args.symbols
        raise InputError(f"--symbols {count} is one symbol; write 1-{count}, or --colours {count}")
    if args.colours is not None and args.symbols is None:
        from strategy.game.symbols import colour_count

        pegs = Rules.of_colours(args.colours) if args.game is None else game
        if colour_count(args.colours) not in (None, len(pegs.symbols)):
            pegs = game._replace(symbols=Rules.of_colours(args.colours).symbols, leading_zero=True)
        game = pegs
    changed = Rules.of(
        game.length if args.length is None else args.length,
        game.symbols if args.symbols is None else args.symbols,
        (game.repeats or args.repeats) and not args.no_repeats,
        game.leading_zero and not args.no_leading_zero,
        feedback=game.feedback,
        guess_repeats=game.guess_repeats,
        guess_leading_zero=game.guess_leading_zero,
        colours=args.colours,
    )._replace(hard_mode=game.hard_mode)
    if args.colours is None and game.colours and set(changed.symbols) == set(game.symbols):
        names = dict(zip(game.symbols, game.colours, strict=True))
        changed = changed.with_colours([names[symbol] for symbol in changed.symbols])
    if changed.classic.shape == game.classic.shape:
        return changed._replace(weights=game.weights, weight_unit=game.weight_unit)
    if game.weights:
        raise InputError(f"{args.game} has a weight for each secret, so its secrets cannot change")
    return changed


def _with_play_options(rules: Rules, args: "Namespace", notify: Note) -> Rules:
    """Return the rules with the feedback, further guesses and weights that the options give."""
    if rules.words and (args.guess_repeats or args.guess_leading_zero):
        option = "--guess-repeats" if args.guess_repeats else "--guess-leading-zero"
        raise InputError(f"{option} cannot go with a word list; allow more with --guess-words FILE")
    if args.guess_leading_zero and "0" not in rules.symbols:
        raise InputError(f"--guess-leading-zero needs 0 among the symbols {rules.symbols}")
    rules = rules._replace(
        feedback=args.feedback or rules.feedback,
        guess_repeats=rules.guess_repeats or args.guess_repeats,
        guess_leading_zero=rules.guess_leading_zero or args.guess_leading_zero,
    )
    are_unread = args.words is None  # A list's further guesses and weights are read with it.
    if args.guess_words is not None and are_unread:
        if not rules.words:
            raise InputError(
                "--guess-words adds to a word list, so it needs --words FILE; other games take "
                "--guess-repeats and --guess-leading-zero"
            )
        from strategy.parsing.word_lists import listed_words

        more = listed_words(args.guess_words, rules.length, notify)
        rules = rules._replace(guess_words=(*more, *(rules.guess_words if args.game else ())))
    rules = rules.in_hard_mode() if args.hard_mode else rules
    rules = rules.checked() if widens_guesses(args) else rules
    if args.weights is None or not are_unread:
        return rules
    from strategy.parsing.weights import weighted

    return weighted(rules, args.weights, notify)


def word_files(args: "Namespace") -> WordFiles:
    given = {
        name: getattr(args, name) for name in ("game", *_LISTS, "guess_words", "weights", "without")
    }
    return tuple(
        (f"--{name.replace('_', '-')}", value if isinstance(value, str) else ",".join(value))
        for name, value in given.items()
        if value
    )


def given_rules(args: "Namespace") -> Rules | None:
    """Return the rules of `--table`, or else those that the options name."""
    if args.table is None:
        return named_rules(args)
    return in_named_symbols(storage.read(args.table), args, args.table).rules


def chosen_table(args: "Namespace", notify: Note = note) -> StoredTable:
    """Return the table that the options pick. `notify` is told of files that are passed over."""
    if args.table is not None:
        table = loading.read_as_asked(args.table, args.method, args.objective)
        return in_named_symbols(table, args, args.table)
    game = named_rules(args, notify=notify) or DEFAULT_GAME
    return loading.load(game, args.method, args.objective, notify, word_files(args))


def chosen_adviser(args: "Namespace", notify: Note = note, consistent: bool = False) -> Adviser:
    """Return an adviser for the game. It does without a table, unless the options ask for one."""
    if args.without is None:
        return _adviser(args, notify, consistent)
    from strategy.advice.dropping import without

    try:
        whole = _adviser(type(args)(**vars(args) | {"without": None}), notify, consistent)
    except (InputError, TableError):
        if not _chooses_table(args):
            raise
        return _adviser(args, notify, consistent)  # That table may be one of the fewer words.
    return without(whole, args.without, notify)


def _adviser(args: "Namespace", notify: Note, consistent: bool) -> Adviser:
    if args.follows_rules and (args.method in RULES or args.seed is not None):
        return _follower(args, notify, consistent)
    if _chooses_table(args):
        table = chosen_table(args, notify)
        return Adviser(table.rules, catalog.Sources.of(table), args.time_limit, note, consistent)
    rules = named_rules(args, notify=notify) or named_game()
    shelf = catalog.shelf(rules, every=consistent)
    for remark in shelf.notes:
        notify(remark)
    return Adviser(rules, shelf.for_advice(consistent), args.time_limit, note, consistent)


def _follower(args: "Namespace", notify: Note, consistent: bool) -> Adviser:
    from strategy.advice.following import checked_rule, sources_of

    rule = checked_rule(args.method, args.seed)
    if args.objective:
        raise InputError(f"the method {args.method} pursues no objective; only exact and beam do")
    table = None
    if args.table is not None:
        table = in_named_symbols(storage.read(args.table), args, args.table)
    rules = table.rules if table else named_rules(args, notify=notify) or named_game()
    sources = sources_of(rule, rules, table, consistent, notify)
    return Adviser(rules, sources, args.time_limit, note, consistent)


def shuffled(adviser: Adviser, args: "Namespace", notify: Note = note) -> Adviser:
    """Return the adviser that `--shuffle` makes of the chosen one."""
    if args.shuffle is None:
        if adviser.table and adviser.table.mix:
            notify("This is one tree of the mix, as it is stored; --shuffle SEED plays the mix.")
        return adviser
    from strategy.advice.shuffling import ShuffledAdviser

    adviser = ShuffledAdviser(adviser, args.shuffle, _chooses_table(args))
    if not (adviser.rules.has_renamings or (adviser.table and adviser.table.mix)):
        command = build_command(adviser.rules, None, Equilibrium.name, word_files(args))
        remedy = "" if adviser.rules.weights else f"; build a mix of trees with: {command}"
        notify(f"No renaming keeps these rules, so every seed gives the same advice{remedy}")
    return adviser


def _chooses_table(args: "Namespace") -> bool:
    return bool(args.table is not None or args.method or args.objective)


def in_named_symbols(table: StoredTable, args: "Namespace", path: str) -> StoredTable:
    return table.renamed(agreed_rules(table.rules, named_rules(args, table.rules), path))


def add_history_argument(parser: "ArgumentParser", purpose: str) -> None:
    parser.usage = "%(prog)s [options] [GUESS SCORE]..."
    parser.add_argument("history", nargs="*", type=typed, metavar="GUESS SCORE", help=purpose)


def add_wrong_scores_option(parser: "ArgumentParser") -> None:
    purpose = "play on, though up to N of the scores so far are wrong"
    parser.add_argument("--wrong-scores", type=amount, default=0, metavar="N", help=purpose)


def history_words(args: "Namespace") -> str | list[str]:
    """Return the history as it was typed. With `-`, or with none and a pipe, read the input."""
    is_piped = args.history == ["-"] or (not args.history and _is_piped())
    return ("\n".join(console.input_lines()) or []) if is_piped else args.history


def _is_piped() -> bool:
    """Return whether input is waiting. A caller that leaves a pipe open must not hang us."""
    if sys.stdin.isatty():
        return False
    waiting = console.input_begins_within(_PATIENCE)
    if not waiting:
        note("Nothing came on standard input; give - as the history to wait for it.")
    return waiting
