"""The library: the public table, and the calls that work for any game, with a table or without."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Generic, Literal, TypeVar, overload

from strategy.advice.adviser import TIME_LIMIT
from strategy.advice.choices import Advice
from strategy.advice.request import Request
from strategy.errors import whole_number
from strategy.files import StrPath
from strategy.game.doubt import doubted
from strategy.game.feedback import DEFAULT_FEEDBACK, check_feedback
from strategy.game.rules import DEFAULT_GAME, Rules
from strategy.game.scores import AnyScore, History, Score
from strategy.messages import Note, log_note
from strategy.parsing.codes import any_code, checked_score, read_code, read_guess
from strategy.parsing.histories import TypedHistory, read_history, read_played
from strategy.tables import catalog, loading
from strategy.tables.stored import StoredTable

if TYPE_CHECKING:
    import networkx

    from strategy.advice.grading import Review
    from strategy.advice.playout import Playout
    from strategy.certified import Certified
    from strategy.parsing.weights import Weights
    from strategy.proofs.checker import Progress
    from strategy.tables.verify import Verdict


T = TypeVar("T")


class _Result(Generic[T]):
    """A figure of a table, named as in JSON. It is None for a table that has no such figure."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, table: StoredTable | None, owner: type) -> T | None:
        return None if table is None else table.results.get(self.name)


class Table(StoredTable):
    """A whole strategy for one game. Open one with `strategy.load`."""

    __slots__ = ()
    wins = _Result[int]()  # for the objective `wins`: the secrets that are found in time
    win_rate = _Result[float]()  # for `race`: the chance to win against its opponent
    value_low = _Result[float]()  # for `equilibrium`: the average that the maker makes sure of,
    value_high = _Result[float]()  # the most rounds that any secret takes on average,
    value = _Result[str]()  # and the fraction, such as "29/12", that both are if they are equal
    weighted_total = _Result[float]()  # with weights: the sum of weight × round
    weighted_average = _Result[float]()

    def lookup(
        self,
        history: TypedHistory = (),
        *,
        time_limit: float = TIME_LIMIT,
        threads: int | None = None,
        top: int = 0,
        rounds_left: int | None = None,
        consistent: bool = False,
        why: bool = False,
        wrong_scores: int = 0,
        method: str | None = None,
        seed: int | None = None,
        shuffle: int | None = None,
        without: Iterable[str] = (),
        note: Note = log_note,
    ) -> Advice:
        """Return the next guess after any history, or raise NoSecretFits."""
        asked = Request(self.rules, without, note, self)
        adviser = asked.adviser(time_limit, consistent, threads, method, seed, shuffle)
        return adviser.advise(_history(history, asked, wrong_scores), top, rounds_left, why)

    def solve(
        self,
        secret: str,
        *,
        method: str | None = None,
        seed: int | None = None,
        shuffle: int | None = None,
        without: Iterable[str] = (),
    ) -> "Playout":
        """Return the rounds in which the table finds a secret."""
        return solve(secret, self, method=method, seed=seed, shuffle=shuffle, without=without)

    def verify(self, max_rounds: int | None = None) -> "Verdict":
        """Replay every secret, and check the table's claims and the round limit."""
        from strategy.tables.verify import verify

        max_rounds = None if max_rounds is None else whole_number("max_rounds", max_rounds, 1)
        rivals = list(catalog.shelf(self.rules).tables.values())
        return verify(self, max_rounds).beside(rivals, self)

    def to_networkx(
        self, depth: int | None = None, history: TypedHistory = ()
    ) -> "networkx.DiGraph[int]":
        """Return the tree as a graph: the part after `history`, down to `depth` rounds."""
        from strategy.formats.graph import to_networkx

        return to_networkx(self, depth, history)


GameOrTable = Table | Rules | StrPath  # A string is a game's name, or else the path of a table.


def load(
    game: Rules | StrPath = DEFAULT_GAME,
    method: str | None = None,
    objective: str | None = None,
    *,
    weights: "Weights | None" = None,
    hard_mode: bool = False,
    note: Note = log_note,
) -> Table:
    """Return the best table for a game's name or rules, or the table in a file."""
    return Table(*_request(game, weights, hard_mode, (), note).table(method, objective))


def lookup(
    history: TypedHistory = (),
    game: GameOrTable = DEFAULT_GAME,
    *,
    time_limit: float = TIME_LIMIT,
    threads: int | None = None,
    top: int = 0,
    rounds_left: int | None = None,
    consistent: bool = False,
    why: bool = False,
    wrong_scores: int = 0,
    weights: "Weights | None" = None,
    method: str | None = None,
    seed: int | None = None,
    shuffle: int | None = None,
    hard_mode: bool = False,
    without: Iterable[str] = (),
    note: Note = log_note,
) -> Advice:
    """Return the next guess after any history, or raise NoSecretFits."""
    asked = _request(game, weights, hard_mode, without, note)
    adviser = asked.adviser(time_limit, consistent, threads, method, seed, shuffle)
    return adviser.advise(_history(history, asked, wrong_scores), top, rounds_left, why)


def solve(
    secret: str,
    game: GameOrTable = DEFAULT_GAME,
    *,
    time_limit: float = TIME_LIMIT,
    threads: int | None = None,
    consistent: bool = False,
    weights: "Weights | None" = None,
    method: str | None = None,
    seed: int | None = None,
    shuffle: int | None = None,
    hard_mode: bool = False,
    without: Iterable[str] = (),
    note: Note = log_note,
) -> "Playout":
    """Return the rounds in which the advice finds a secret."""
    from strategy.advice.playout import Playout, play_out

    asked = _request(game, weights, hard_mode, without, note)
    adviser = asked.adviser(time_limit, consistent, threads, method, seed, shuffle)
    return Playout(asked.rules, play_out(adviser, read_code(secret, asked.rules)), adviser.shuffle)


def candidates(
    history: TypedHistory = (),
    game: GameOrTable = DEFAULT_GAME,
    *,
    wrong_scores: int = 0,
    weights: "Weights | None" = None,
    hard_mode: bool = False,
    without: Iterable[str] = (),
    note: Note = log_note,
) -> list[str]:
    """Return the secrets that fit a history, likeliest and then lowest first. There may be none."""
    from strategy.game.candidates import fitting

    asked = _request(game, weights, hard_mode, without, note)
    return fitting(asked.rules, _history(history, asked, wrong_scores), TIME_LIMIT)


def split(
    guess: str,
    history: TypedHistory = (),
    game: GameOrTable = DEFAULT_GAME,
    *,
    wrong_scores: int = 0,
    weights: "Weights | None" = None,
    hard_mode: bool = False,
    without: Iterable[str] = (),
    note: Note = log_note,
) -> dict[AnyScore, list[str]]:
    """Return the candidates that would give a guess each score, lowest score first."""
    from strategy.game.candidates import candidates_of

    asked = _request(game, weights, hard_mode, without, note)
    guess = read_guess(guess, asked.rules)
    left = candidates_of(asked.rules, _history(history, asked, wrong_scores), TIME_LIMIT)
    parts = asked.rules.scorer.split(guess, left)
    return {score: parts[score] for score in sorted(parts, key=asked.rules.scorer.number)}


def review(
    history: TypedHistory,
    game: GameOrTable = DEFAULT_GAME,
    *,
    secret: str | None = None,
    time_limit: float = TIME_LIMIT,
    threads: int | None = None,
    consistent: bool = False,
    weights: "Weights | None" = None,
    hard_mode: bool = False,
    without: Iterable[str] = (),
    note: Note = log_note,
) -> "Review":
    """Return the grade of each round of a played game, or raise NoSecretFits.

    With the `secret`, the history may be the guesses alone.
    """
    from strategy.advice.grading import Review, grades

    asked = _request(game, weights, hard_mode, without, note)
    rules, adviser = asked.rules, asked.adviser(time_limit, consistent, threads)
    if secret is None:
        return Review(rules, grades(adviser, read_history(history, rules, note)))
    return Review(rules, grades(adviser, read_played(history, secret, rules, note)))


def secret(
    game: GameOrTable | None = None,
    *,
    count: int = 1,
    seed: int | None = None,
    against: GameOrTable | None = None,
    weights: "Weights | None" = None,
    hard_mode: bool = False,
    without: Iterable[str] = (),
    note: Note = log_note,
) -> list[str]:
    """Return secrets drawn from the code-maker's mix, or from those that take a table longest.

    The game is by default that table's, or else Bulls and Cows.
    """
    from strategy.advice import making

    rival = None if against is None else loading.load(against)
    asked = _request(game or rival or DEFAULT_GAME, weights, hard_mode, without, note)
    asked.given = rival or asked.given
    return making.secrets(asked, count, seed, bool(rival))


def adversary(
    guess: str,
    history: TypedHistory = (),
    game: GameOrTable = DEFAULT_GAME,
    *,
    time_limit: float = TIME_LIMIT,
    hard_mode: bool = False,
    without: Iterable[str] = (),
    note: Note = log_note,
) -> AnyScore:
    """Return the score for a guess that leaves the longest game, or raise NoSecretFits."""
    from strategy.advice.making import longest_score

    adviser = _request(game, None, hard_mode, without, note).adviser(time_limit)
    played = read_history(history, adviser.rules, note)
    return longest_score(adviser, played, read_guess(guess, adviser.rules))


def check(
    game: Rules | StrPath = DEFAULT_GAME,
    objective: str | None = None,
    *,
    table: Table | None = None,
    progress: "Progress | None" = None,
) -> "Certified":
    """Return the verdict on a game's shipped certificate, or on the certificate in a file."""
    from strategy import certified

    certificate = certified.find(game, objective)
    verdict = certified.judge(certificate, certified.witnesses(certificate, table), progress)
    return verdict._replace(attained_by=verdict.attained_by and Table(*verdict.attained_by))


@overload
def score(
    guess: str, secret: str, feedback: Literal["bulls-and-cows", "each-place-alone"] = ...
) -> Score: ...
@overload
def score(
    guess: str, secret: str, feedback: str | None = None, *, game: GameOrTable | None = None
) -> AnyScore: ...
def score(
    guess: str, secret: str, feedback: str | None = None, *, game: GameOrTable | None = None
) -> AnyScore:
    """Return the score of a guess against a secret, by default with the game's own feedback."""
    rules = None if game is None else loading.opened(game)[0]
    if feedback is None:
        feedback = DEFAULT_FEEDBACK if rules is None else rules.feedback
    check_feedback(feedback)
    if rules is None:
        return checked_score(any_code(guess), any_code(secret), feedback)
    return checked_score(read_guess(guess, rules), read_code(secret, rules), feedback)


def games(*, note: Note = log_note) -> dict[str, Rules]:
    """Return the rules of every game by its name: the shipped ones, and then the user's."""
    from strategy.tables import own_games

    return own_games.readable(note)


def add_game(name: str, game: GameOrTable, *, replace: bool = False) -> None:
    """Keep a game's rules, with their lists and weights, under a name for every later call."""
    from strategy import saving

    saving.add_game(name, loading.opened(game)[0], replace)


def remove_game(name: str) -> None:
    """Forget a game that `add_game` has kept."""
    from strategy.tables import own_games

    own_games.remove(name)


def _history(history: TypedHistory, asked: Request, wrong_scores: int) -> History:
    return doubted(read_history(history, asked.rules, asked.note), wrong_scores, asked.rules)


def _request(
    game: StoredTable | GameOrTable,
    weights: "Weights | None",
    hard_mode: bool,
    without: Iterable[str],
    note: Note,
) -> Request:
    rules, table = loading.opened(game)
    rules = rules.in_hard_mode() if hard_mode else rules
    if weights is not None:
        from strategy.parsing.weights import weighted

        rules = weighted(rules, weights, note)
    return Request(rules, without, note, table)
