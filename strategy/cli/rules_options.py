"""The rules that a command's options name."""

from typing import TYPE_CHECKING

from strategy.errors import InputError
from strategy.game.rules import DEFAULT_GAME, GAME_NAMES, Rules, named_game
from strategy.messages import Note

if TYPE_CHECKING:  # Most lookups do without it.
    from argparse import Namespace

LISTS = ("words", "list", "dictionary")  # the options that give the secrets as words


def names_secrets(args: "Namespace") -> bool:
    """Return whether the options say which codes may be the secret."""
    given = args.game, args.length, args.symbols, args.words, args.list, args.dictionary
    return any(value is not None for value in given) or _restricts_codes(args)


def _restricts_codes(args: "Namespace") -> bool:
    return bool(args.repeats or args.no_repeats or args.no_leading_zero)


def widens_guesses(args: "Namespace") -> bool:
    return bool(args.guess_repeats or args.guess_leading_zero or args.guess_words is not None)


def rules_with_all_words(args: "Namespace", own: Rules | None, note: Note) -> Rules | None:
    """Return the rules that the options name before `--without`, or None if they name none.

    Options that name no secrets apply to a file's `own` rules, or else to the default game.
    """
    if names_secrets(args) or (args.colours is not None and own is None):
        return _with_play_options(_named_secrets(args, note), args, note)
    if own and args.colours is not None:
        return _with_play_options(own.with_colours(args.colours), args, note)
    if args.feedback or args.hard_mode or widens_guesses(args) or args.weights is not None:
        return _with_play_options(own or named_game(), args, note)
    return None


def _named_secrets(args: "Namespace", note: Note) -> Rules:
    custom = (args.symbols, args.colours) != (None, None) or _restricts_codes(args)
    if lists := [f"--{name}" for name in LISTS if getattr(args, name) is not None]:
        if custom or args.game or lists[1:]:
            others = "--game, --symbols, --colours, --repeats, --no-repeats or --no-leading-zero"
            raise InputError(
                f"{lists[0]} is the list of secrets, so it cannot go with "
                f"{' or '.join(lists[1:]) or others}"
            )
        return _listed_secrets(args, note)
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


def _listed_secrets(args: "Namespace", note: Note) -> Rules:
    from strategy.parsing.dictionaries import read_dictionary
    from strategy.parsing.word_lists import listed_rules, read_words

    if args.list is not None:
        return listed_rules(",".join(args.list), args.length, note)
    if args.dictionary is not None:
        return read_dictionary(args.dictionary, args.length)
    return read_words(
        args.words, args.length, guess_words=args.guess_words, weights=args.weights, note=note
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


def _with_play_options(rules: Rules, args: "Namespace", note: Note) -> Rules:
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

        more = listed_words(args.guess_words, rules.length, note)
        rules = rules._replace(guess_words=(*more, *(rules.guess_words if args.game else ())))
    rules = rules.in_hard_mode() if args.hard_mode else rules
    rules = rules.checked() if widens_guesses(args) and are_unread else rules
    if args.weights is None or not are_unread:
        return rules
    from strategy.parsing.weights import weighted

    return weighted(rules, args.weights, note)
