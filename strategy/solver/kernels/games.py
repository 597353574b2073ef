"""Making the tables of a game from its rules."""

from strategy.solver.backend.dialect import kernel
from strategy.solver.backend.lanes import bit_count
from strategy.solver.backend.records import LANES, Bytes
from strategy.solver.kernels.arena import new_bytes, new_shorts, record_maker
from strategy.solver.kernels.codes import count_guesses, counted_score
from strategy.solver.kernels.constants import BULLS, BULLS_AND_COWS, MARKS, MATCHES
from strategy.solver.kernels.layout import Arena, Game, Rules

_MOST_ORDERS = 5040
_new_game = record_maker(Game)


@kernel
def count_classes(feedback: int, length: int) -> int:
    if feedback == MARKS:
        classes = 1
        for _ in range(length):
            classes *= 3
        return classes
    if feedback == BULLS:
        return length + 1
    return length + 2 if feedback == MATCHES else (length + 1) * (length + 2) // 2


@kernel
def _impossible_scores(feedback: int, length: int) -> int:
    """Count the scores with one cow and all other places right: it has nowhere else to be."""
    if feedback == MARKS:
        return length
    return int(feedback == BULLS_AND_COWS or (length == 1 and feedback != BULLS))


@kernel
def _class_terms(game: Game, count: int) -> tuple[int, int]:
    """Return what so many matches add to a class, and what so many bulls take off it."""
    if game.feedback == BULLS:
        return game.length, count
    if game.feedback == MATCHES:
        return game.length + 1 - count, int(count == game.length)
    return game.classes - 1 - count * (count + 1) // 2, count


@kernel
def _number_classes(arena: Arena, game: Game) -> None:
    game.score_of = new_shorts(arena, game.classes)
    game.class_by_matches, game.class_by_bulls = new_bytes(arena, LANES), new_bytes(arena, LANES)
    if game.feedback == MARKS:
        for each in range(game.classes):
            game.score_of[each] = game.classes - 1 - each
        return
    for matches in range(game.length + 1):
        for at in range(matches, LANES, 16):
            game.class_by_matches[at], game.class_by_bulls[at] = _class_terms(game, matches)
        for bulls in range(matches + 1):
            score = counted_score(game.feedback, game.length, bulls, matches - bulls)
            game.score_of[game.class_by_matches[matches] - game.class_by_bulls[bulls]] = score


@kernel
def _list_orders(game: Game, place: int, used: int, moves: int) -> None:
    """List each order that starts as the row after the last does, and moves so many more places."""
    length = game.length
    if place == length:
        for at in range(game.order_count * length, (game.order_count + 1) * length):
            game.orders[at + length] = game.orders[at]
        game.order_count += 1
        return
    for source in range(length):
        taken, left = used | 1 << source, moves - (source != place)
        can_end = bit_count(taken >> place + 1) <= left < length - place
        if taken != used and can_end and game.order_count < _MOST_ORDERS:
            game.orders[game.order_count * length + place] = source
            _list_orders(game, place + 1, taken, left)


@kernel
def new_game(arena: Arena, rules: Rules, digits: Bytes, secrets: int) -> Game:
    game, length = _new_game(arena), rules.length
    game.guesses, game.secrets, game.digits = count_guesses(rules), secrets, digits
    game.length, game.symbols, game.feedback = length, rules.symbols, rules.feedback
    game.symmetric, game.repeats = rules.words == 0, rules.repeats | rules.guess_repeats
    game.fixed = not (rules.leading_zero or rules.guess_leading_zero)
    game.classes = count_classes(rules.feedback, length)
    game.scores = game.classes - _impossible_scores(rules.feedback, length)
    _number_classes(arena, game)
    game.orders = new_bytes(arena, (_MOST_ORDERS + 1) * length)
    for moves in range(2, length + 1 if game.symmetric else 0):  # The fewest moves come first.
        _list_orders(game, game.fixed, game.fixed, moves)
    return game
