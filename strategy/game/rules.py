"""Which codes are legal as secrets and as guesses, how they are scored, and the named games."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import compress, permutations, product
from math import gcd, perm
from typing import TYPE_CHECKING, Any, NamedTuple

from strategy.errors import LimitError, RulesError
from strategy.game.feedback import (
    DEFAULT_FEEDBACK,
    FEEDBACKS,
    MAX_LENGTH,
    Feedback,
    check_feedback,
    scorer_for,
)
from strategy.game.scores import History
from strategy.messages import counted, with_code_points

if TYPE_CHECKING:  # Most lookups do without it.
    from strategy.game.symbols import Colours

DIGITS = "0123456789"
BLANK = "_"  # In a played guess, an empty place; unless the game has this symbol.
HAS_BLANK = "has an empty place"
MAX_SECRETS = 2_200_000
MAX_SYMBOLS = 250
MAX_PLAYED_LENGTH = 32  # of codes that need not be listed
MAX_WEIGHT = 2_000_000_000  # of all secrets together


class Rules(NamedTuple):
    """A game. Make its rules with `Rules.of` or `Rules.of_words`, which check them.

    Codes are ordered as in a dictionary whose alphabet is `symbols`. Without a leading zero, "0"
    is the first symbol. With a word list, only its words are legal. Every secret may be guessed,
    and the `guess_` fields allow more; each is set only where it does.
    """

    length: int
    symbols: str
    repeats: bool = False
    leading_zero: bool = True
    words: tuple[str, ...] = ()
    feedback: str = DEFAULT_FEEDBACK
    guess_repeats: bool = False
    guess_leading_zero: bool = False
    guess_words: tuple[str, ...] = ()  # none of them is in `words`
    colours: tuple[str, ...] = ()  # what people call each symbol; no part of the game itself
    hard_mode: bool = False  # With marks: a guess must use what earlier marks revealed.
    weights: tuple[int, ...] = ()  # of the secrets in order, in lowest terms; none if all are equal
    weight_unit: float = 0  # what a weight of 1 stands for, if any were given; for reports alone

    @classmethod
    def of(
        cls,
        length: int,
        symbols: str | Sequence[str],
        repeats: bool = False,
        leading_zero: bool = True,
        *,
        feedback: str = DEFAULT_FEEDBACK,
        guess_repeats: bool = False,
        guess_leading_zero: bool = False,
        colours: "Colours | None" = None,
        hard_mode: bool = False,
    ) -> "Rules":
        """Return checked rules for codes of `length` symbols. Only a string may hold ranges."""
        check_feedback(feedback)
        if not hasattr(length, "__index__"):
            raise RulesError(f"the length must be a whole number, not {length!r}")
        if isinstance(symbols, str) and not symbols.isalnum():
            from strategy.game.symbols import expanded

            symbols = expanded(symbols)
        elif isinstance(symbols, list | tuple) and all(len(str(each)) == 1 for each in symbols):
            symbols = "".join(map(str, symbols))
        if not isinstance(symbols, str):
            raise RulesError(f"the symbols must be one string, such as 'RGBY', not {symbols!r}")
        if length < 1:
            raise RulesError(f"the length must be at least 1, not {length}")
        if not symbols:
            raise RulesError("there are no symbols")
        seen: set[str] = set()
        for symbol in symbols:
            if symbol.isspace() or not symbol.isprintable():
                raise RulesError(f"{symbol!r} cannot be a symbol: it does not show in print")
            if symbol.casefold() in seen:
                raise RulesError(f"the symbol {symbol!r} is given twice (case does not count)")
            seen.add(symbol.casefold())
        if not repeats and length > len(symbols):
            raise RulesError(
                f"{counted(len(symbols), 'symbol')} cannot fill {length} places without repeats; "
                "add symbols or --repeats"
            )
        names = {} if colours is None else _colour_of_each(symbols, colours)
        if not leading_zero:
            if "0" not in symbols or len(symbols) == 1:
                raise RulesError("--no-leading-zero needs 0 and another symbol among the symbols")
            symbols = "0" + symbols.replace("0", "")
        rules = cls(length, symbols, repeats, leading_zero)._replace(
            feedback=feedback,
            guess_repeats=guess_repeats and not repeats and length > 1,
            guess_leading_zero=guess_leading_zero and not leading_zero,
            colours=tuple(names[symbol] for symbol in symbols if names),
        )
        return rules.in_hard_mode() if hard_mode else rules

    @classmethod
    def of_colours(cls, colours: "Colours", length: int = 4, repeats: bool = True) -> "Rules":
        """Return checked rules for pegs of these colours, or of so many. Symbols count from 1."""
        from strategy.game.symbols import SYMBOLS, colour_names

        names = colour_names(colours)
        if len(names) > len(SYMBOLS):
            raise RulesError(f"more than {len(SYMBOLS)} colours need --symbols as well")
        return cls.of(length, SYMBOLS[: len(names)], repeats, colours=names)

    def with_colours(self, colours: "Colours") -> "Rules":
        """Return the same game with a name for each symbol, in order."""
        if self.words:
            raise RulesError("--colours cannot go with a word list")
        return self._replace(colours=tuple(_colour_of_each(self.symbols, colours).values()))

    def in_hard_mode(self) -> "Rules":
        """Return the same game, where a guess must use what earlier marks revealed."""
        if not self.scorer.names_places:
            raise RulesError(f"--hard-mode needs --feedback marks, not {self.feedback}")
        return self._replace(hard_mode=True)

    def without(self, words: Iterable[str]) -> "Rules":
        """Return the same word game, where these are neither guessed nor the secret."""
        if not self.words:
            raise RulesError("--without drops words from a word list, and this game has none")
        dropped = _distinct("the words to drop", words)
        is_kept = [word not in dropped for word in self.words]
        if not any(compress(self.weights or is_kept, is_kept)):
            raise RulesError("--without leaves no word that could be the secret")
        return self._replace(
            words=tuple(compress(self.words, is_kept)),
            weights=tuple(compress(self.weights, is_kept)),
            guess_words=tuple(word for word in self.guess_words if word not in dropped),
        ).checked()

    def with_weights(self, weights: Sequence[int], unit: float = 1) -> "Rules":
        """Return the same game with a whole weight for each secret, in order."""
        if len(weights) != self.secrets or min(weights) < 0 or not 0 < sum(weights) <= MAX_WEIGHT:
            raise RulesError(
                f"each of the {self.secrets:,} secrets needs a weight of 0 or more, and they must "
                f"add up to between 1 and {MAX_WEIGHT:,}"
            )
        common = gcd(*weights)
        reduced = tuple(weights if common == 1 else (each // common for each in weights))
        return self._replace(weights=reduced * (set(reduced) != {1}), weight_unit=unit * common)

    @property
    def unweighted(self) -> "Rules":
        """The same game with all secrets equally likely."""
        return self._replace(weights=(), weight_unit=0)

    @property
    def total_weight(self) -> int:
        return sum(self.weights) or self.secrets

    def spelt(self, code: str) -> str:
        """Return a code as people read it: in the names of its colours, if they have any."""
        if self.words and code.endswith("σ"):  # One symbol, which Greek writes in two ways.
            return code[:-1] + "ς"
        if not self.colours:
            return code
        names = {BLANK: "blank"} | dict(zip(self.symbols, self.colours, strict=True))
        return " ".join(names[symbol].replace(" ", "-") for symbol in code)

    @classmethod
    def of_words(
        cls,
        words: Iterable[str],
        *,
        feedback: str = DEFAULT_FEEDBACK,
        guess_words: Iterable[str] = (),
        hard_mode: bool = False,
    ) -> "Rules":
        """Return checked rules whose codes are the given words, all of one length."""
        listed = _distinct("the words", words)
        more = [word for word in _distinct("guess_words", guess_words) if word not in listed]
        lengths = {*map(len, listed), *map(len, more)}
        if not listed or len(lengths) != 1:
            raise RulesError("a word list needs at least one word, and all of one length")
        symbols = sorted({*"".join(listed), *"".join(more)})
        rules = cls.of(lengths.pop(), symbols, repeats=True, feedback=feedback, hard_mode=hard_mode)
        return rules._replace(words=tuple(sorted(listed)), guess_words=tuple(sorted(more)))

    def checked(self) -> "Rules":
        """Return these rules as `of` or `of_words` makes them, after a change to their fields."""
        if self.words:
            rules = self.of_words(self.words, feedback=self.feedback, guess_words=self.guess_words)
        else:
            rules = self.of(
                self.length,
                list(self.symbols),
                self.repeats,
                self.leading_zero,
                feedback=self.feedback,
                guess_repeats=self.guess_repeats,
                guess_leading_zero=self.guess_leading_zero,
                colours=self.colours or None,
            )
        rules = rules.in_hard_mode() if self.hard_mode else rules
        rules = rules._replace(weight_unit=self.weight_unit)
        return rules.with_weights(self.weights, self.weight_unit or 1) if self.weights else rules

    @property
    def scorer(self) -> Feedback[Any]:
        """The `Feedback` that scores this game's guesses."""
        return scorer_for(self.feedback, self.length)

    @property
    def guessable(self) -> "Rules":
        """The rules whose codes are the legal guesses. With `guess_words`, it takes a moment."""
        return Rules(
            self.length,
            self.symbols,
            self.repeats or self.guess_repeats,
            self.leading_zero or self.guess_leading_zero,
            tuple(sorted(self.words + self.guess_words)) if self.guess_words else self.words,
            self.feedback,
        )

    @property
    def guesses(self) -> int:
        """The number of legal guesses."""
        return len(self.words) + len(self.guess_words) or self.guessable.secrets

    @property
    def secrets(self) -> int:
        """The number of legal codes, found without listing them."""
        if self.words:
            return len(self.words)
        kinds = len(self.symbols)
        every: int = kinds**self.length if self.repeats else perm(kinds, self.length)
        return every if self.leading_zero else every - every // kinds

    @property
    def name(self) -> str | None:
        """The name of the game, if these are the rules of a named one, in either mode."""
        own = self.symbols, self._replace(hard_mode=False).shape
        named = games_like(self).items()
        return next((name for name, rules in named if (rules.symbols, rules.shape) == own), None)

    @property
    def round_limit(self) -> int | None:
        """The rounds that a player gets, if the secrets and feedback are those of such a game."""
        own, games = (self.words, self.feedback), games_like(self).items()
        named = (name for name, game in games if (game.words, game.feedback) == own)
        return _ROUND_LIMITS.get(next(named, ""))

    @property
    def shape(self) -> tuple[Any, ...]:
        """The rules without the names of their symbols. Rules of one shape share tables."""
        return self.length, len(self.symbols), *self._replace(colours=(), weight_unit=0)[2:]

    @property
    def is_listed(self) -> bool:
        """Whether advice works from a list of all codes, and not from constraints."""
        is_short = self.length <= FEEDBACKS[self.feedback].max_length
        return bool(self.words) or (is_short and self.guesses <= MAX_SECRETS)

    def check_playable(self) -> None:
        """Raise LimitError if the game is too large even to be advised on."""
        if self.words or self.weight_unit or len(self.symbols) > MAX_SYMBOLS:
            self.check_limits()
        if self.length > MAX_PLAYED_LENGTH:
            limit = MAX_PLAYED_LENGTH
            raise LimitError(f"codes of {self.length} places are past the limit of {limit}")

    @property
    def never_renamed(self) -> tuple[int, int]:
        """How many of the first symbols, and of the first places, a renaming must leave alone.

        Any order of the others keeps the secrets, the guesses and every score.
        """
        if self.words or self.weights:
            return len(self.symbols), self.length
        zero = int(not self.leading_zero)  # The guesses have that rule too, or none.
        return zero, self.length if self.scorer.names_places else zero

    @property
    def has_renamings(self) -> bool:
        return self.never_renamed[0] < len(self.symbols)

    def check_limits(self) -> None:
        """Raise LimitError if the game is too large to list, search or store."""
        longest = FEEDBACKS[self.feedback].max_length
        if self.length > longest:
            reason = f"codes of {self.length} places are past the limit of {longest}"
            reason += f" for {self.feedback}" * (longest < MAX_LENGTH)
        elif len(self.symbols) > MAX_SYMBOLS:
            reason = f"{len(self.symbols)} symbols are past the limit of {MAX_SYMBOLS}"
        elif self.guesses > MAX_SECRETS:
            kind = "secrets" if self.guesses == self.secrets else "guesses"
            reason = f"{self.guesses:,} {kind} are past the limit of {MAX_SECRETS:,}"
        else:
            return
        advice = "use shorter words" if self.length > longest else "use fewer words or symbols"
        if not self.words and len(self.symbols) <= MAX_SYMBOLS:
            shorter = range(1, min(self.length, longest + 1))
            fits = max(n for n in shorter if self._replace(length=n).guesses <= MAX_SECRETS)
            advice = f"with these symbols, --length {fits} would work"
            if self.length <= MAX_PLAYED_LENGTH:
                advice += ". The default advice, as from lookup, has no such limit"
        raise LimitError(f"{reason}; {advice}")

    def codes(self) -> Iterator[str]:
        """Return every legal code, lowest first."""
        self.check_limits()
        if self.words:
            return iter(self.words)
        every: Iterable[tuple[str, ...]]
        if self.repeats:
            every = product(self.symbols, repeat=self.length)
        else:
            every = permutations(self.symbols, self.length)
        codes = map("".join, every)
        return codes if self.leading_zero else (code for code in codes if code[0] != "0")

    def code_at(self, rank: int) -> str:
        """Return the legal code that has so many lower ones, without listing them."""
        if self.words:
            return self.words[rank]
        code, left, count = "", self.symbols, self._replace(leading_zero=True).secrets
        rank += count - self.secrets
        for _ in range(self.length):
            count //= len(left)
            code, rank = code + left[rank // count], rank % count
            left = left if self.repeats else left.replace(code[-1], "")
        return code

    def fault(self, code: str) -> str | None:
        """Return why the code is not legal, worded to follow it in a sentence, or None."""
        if len(code) != self.length:
            return f"has {counted(len(code), 'symbol')}, not {self.length}"
        if self.words:
            return None if _is_listed(code, self.words) else "is not in the word list"
        filled = code if BLANK in self.symbols else code.replace(BLANK, "")
        for symbol in filled:
            if symbol not in self.symbols:
                return f"has {symbol!r}, which is not one of {self.symbols}"
        if not self.repeats and len(set(filled)) < len(filled):
            return "repeats a symbol"
        if not self.leading_zero and code[0] == "0":
            return "starts with 0"
        return None if filled == code else HAS_BLANK

    def guess_fault(self, guess: str, history: History = ()) -> str | None:
        """Return why the code may not be guessed after a history, worded as by `fault`, or None."""
        if self.words:
            fault = None if _is_listed(guess, self.guess_words) else self.fault(guess)
        else:
            fault = self.guessable.fault(guess)
        if self.hard_mode and history and fault in (None, HAS_BLANK):
            from strategy.game.hard_mode import breach

            return breach(guess, history) or fault
        return fault

    @property
    def classic(self) -> "Rules":
        """The rules with the same secrets, scored in bulls and cows, and no other guesses."""
        return Rules(self.length, self.symbols, self.repeats, self.leading_zero, self.words)

    def __str__(self) -> str:
        if self.words:
            kind = "digit" if self.symbols.isdigit() else "letter"
            text = f"{counted(len(self.words), 'word')} of {counted(self.length, kind)}"
        else:
            symbols = self.spelt(self.symbols) if self.colours else with_code_points(self.symbols)
            text = f"{self.length} of {symbols}, "
            text += "repeats allowed" if self.repeats else "no repeats"
        remarks = {
            "no leading zero": not self.leading_zero,
            f"feedback {self.feedback}": self.feedback != DEFAULT_FEEDBACK,
            "guesses may repeat": self.guess_repeats,
            "guesses may start with 0": self.guess_leading_zero,
            f"{self.guesses:,} to guess from" if self.guess_words else "": self.guess_words,
            "hard mode": self.hard_mode,
            "weighted": self.weights,
        }
        text = ", ".join([text, *(remark for remark, holds in remarks.items() if holds)])
        return f"{self.name} ({text})" if self.name else text


def _colour_of_each(symbols: str, colours: "Colours") -> dict[str, str]:
    from strategy.game.symbols import colour_names

    names = colour_names(colours)
    if len(names) != len(symbols):
        raise RulesError(
            f"--colours names {counted(len(names), 'colour')}, but the game has "
            f"{counted(len(symbols), 'symbol')}, {symbols}"
        )
    return dict(zip(symbols, names, strict=True))


def _distinct(name: str, words: Iterable[str]) -> dict[str, None]:
    """Return each word once. A dict keeps their order, so a sorted list is quick to sort again."""
    try:
        listed = dict.fromkeys(words)
        "".join(listed)
    except TypeError:
        raise RulesError(f"{name} must be a list of strings") from None
    return listed


def _is_listed(code: str, words: tuple[str, ...]) -> bool:
    from bisect import bisect_left

    at = bisect_left(words, code)
    return words[at : at + 1] == (code,)


@cache
def _word_game(name: str) -> Rules:
    from strategy.game.word_games import primes, wordle_lists

    rules = Rules(5, _WORD_GAMES[name], repeats=True, feedback="marks")
    if name == "primel":
        return rules._replace(words=primes())
    words, weights, more = wordle_lists()
    return rules._replace(words=words, guess_words=more, weights=weights, weight_unit=1)


DEFAULT_GAME = "bulls-and-cows"
_PLAIN_GAMES = {
    DEFAULT_GAME: Rules(4, DIGITS),
    "no-leading-zero": Rules(4, DIGITS, leading_zero=False),
    "one-to-nine": Rules(4, DIGITS[1:]),
    "three-digits": Rules(3, DIGITS),
    "baseball": Rules(3, DIGITS[1:]),
    "mastermind": Rules(4, "123456", repeats=True),
    "mastermind-mini": Rules(3, "0123"),
    "super-mastermind": Rules(5, "12345678", repeats=True),
}
_WORD_GAMES = {"primel": DIGITS, "wordle": "abcdefghijklmnopqrstuvwxyz"}  # with their symbols
_ROUND_LIMITS = {"wordle": 6}
GAME_NAMES = (*_PLAIN_GAMES, *_WORD_GAMES)


def named_game(name: str = DEFAULT_GAME) -> Rules:
    """Return the rules of one of GAME_NAMES."""
    return _PLAIN_GAMES.get(name) or _word_game(name)


def games_like(rules: Rules) -> dict[str, Rules]:
    """Return the named games that may have these secrets. No other word list is made."""
    if not rules.words:
        return _PLAIN_GAMES
    alike = (name for name, symbols in _WORD_GAMES.items() if {*symbols} <= {*rules.symbols})
    return {name: _word_game(name) for name in alike}
