import pytest

from strategy.game.codes import Codes, codebook
from strategy.game.rules import Rules

GAMES = [
    Rules.of(1, "a"),
    Rules.of(4, "abcd"),
    Rules.of(3, "🐂éa0", repeats=True, leading_zero=False),
    Rules.of(3, "54321", guess_repeats=True),
    Rules.of(3, "01234", leading_zero=False, guess_repeats=True),
    Rules.of(3, "01234", leading_zero=False, guess_leading_zero=True),
    Rules.of(3, "01234", leading_zero=False, guess_leading_zero=True, guess_repeats=True),
    Rules.of(2, "".join(map(chr, range(0x4E00, 0x4E00 + 250)))),
    Rules.of_words(["noël", "none", "neon"], guess_words=["anno", "zero"]),
]


@pytest.mark.parametrize("rules", GAMES, ids=lambda rules: str(rules)[:60])
def test_the_lists_are_those_of_the_rules(rules):
    book, guesses = codebook(rules), list(rules.guessable.codes())
    assert book.joined(range(len(guesses))) == "".join(guesses)
    assert list(book.numbers(guesses)) == list(range(len(guesses)))
    secrets = Codes(book, book.secrets)
    assert list(secrets) == [secrets[at] for at in range(len(secrets))] == list(rules.codes())
