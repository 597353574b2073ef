"""Each scorer, against its definition written out anew."""

from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from strategy import Rules, Score
from strategy.errors import LimitError
from strategy.game.candidates import candidates_after, fitting
from strategy.game.feedback import FEEDBACKS, scorer_for

SYMBOLS = "01aé日🎲"


def bulls(guess, secret):
    return len([at for at in range(len(guess)) if guess[at] == secret[at]])


def shared(guess, secret):
    return (Counter(guess) & Counter(secret)).total()


def marks(guess, secret):
    """The nth misplaced copy of a symbol is yellow if the secret has n misplaced copies."""
    wrong = [at for at in range(len(guess)) if guess[at] != secret[at]]

    def mark(at):
        nth = len([other for other in wrong if other <= at and guess[other] == guess[at]])
        return "y" if nth <= len([other for other in wrong if secret[other] == guess[at]]) else "."

    return "".join(mark(at) if at in wrong else "g" for at in range(len(guess)))


DEFINITIONS = {
    "bulls-and-cows": lambda g, s: (bulls(g, s), shared(g, s) - bulls(g, s)),
    "each-place-alone": lambda g, s: (
        bulls(g, s),
        len([at for at in range(len(g)) if g[at] != s[at] and g[at] in s]),
    ),
    "bulls": bulls,
    "matches": lambda g, s: "win" if g == s else shared(g, s),
    "marks": marks,
}
each_feedback = pytest.mark.parametrize("feedback", FEEDBACKS)


def codes(feedback, count):
    """Return a strategy for a guess and other codes, some of them its anagrams."""

    def like(guess):
        fresh = st.text(SYMBOLS, min_size=len(guess), max_size=len(guess))
        other = fresh | st.permutations(guess).map("".join)
        return st.tuples(st.just(guess), *[other] * (count - 1))

    lengths = st.integers(1, FEEDBACKS[feedback].max_length)
    return lengths.flatmap(lambda n: st.text(SYMBOLS, min_size=n, max_size=n)).flatmap(like)


def score(feedback, guess, secret):
    return scorer_for(feedback, len(guess)).score(guess, secret)


@pytest.mark.parametrize(
    ("guess", "secret", "scores"),
    [
        ("1123", "3411", "0A3B 0A3B 0 3 yy.y"),
        ("speed", "abide", "0A2B 0A3B 0 2 ..y.y"),
        ("1234", "5213", "1A2B 1A2B 1 3 ygy."),
        ("1122", "1234", "1A1B 1A3B 1 2 g.y."),
        ("5511", "1234", "0A1B 0A2B 0 1 ..y."),
        ("1111", "2341", "1A0B 1A3B 1 1 ...g"),
        ("stop", "pots", "0A4B 0A4B 0 4 yyyy"),
        ("stop", "stop", "4A0B 4A0B 4 win gggg"),
    ],
)
def test_known_scores(cli, guess, secret, scores):
    for feedback, expected in zip(DEFINITIONS, scores.split(), strict=True):
        assert str(score(feedback, guess, secret)) == expected
        assert cli("score --feedback", feedback, guess, secret).out == f"{expected}\n"


@each_feedback
@given(data=st.data())
def test_agrees_with_the_definition_and_only_the_secret_wins(feedback, data):
    guess, secret = data.draw(codes(feedback, 2))
    scorer = scorer_for(feedback, len(guess))
    result = scorer.score(guess, secret)
    assert result == DEFINITIONS[feedback](guess, secret)
    assert (result == scorer.win) == (guess == secret)
    assert scorer.score(guess, guess) == scorer.win != scorer.example
    assert scorer.score_of(scorer.number(result)) == result
    assert scorer.number(result) <= scorer.number(scorer.win) < 256**scorer.number_bytes


@pytest.mark.parametrize("feedback", ["bulls-and-cows", "bulls", "matches"])
@given(data=st.data())
def test_guess_and_secret_may_change_roles(feedback, data):
    guess, secret = data.draw(codes(feedback, 2))
    assert score(feedback, guess, secret) == score(feedback, secret, guess)


@given(codes("marks", 2))
def test_marks_add_up_to_bulls_and_cows(pair):
    result = score("marks", *pair)
    assert Score(result.count("g"), result.count("y")) == score("bulls-and-cows", *pair)


@each_feedback
@given(data=st.data())
def test_renaming_changes_no_score(feedback, data):
    pair = data.draw(codes(feedback, 2))
    names = dict(zip(SYMBOLS, data.draw(st.permutations(SYMBOLS)), strict=True))
    places = range(len(pair[0]))
    if not FEEDBACKS[feedback].names_places:
        places = data.draw(st.permutations(places))
    renamed = ("".join(names[code[p]] for p in places) for code in pair)
    assert score(feedback, *renamed) == score(feedback, *pair)


@each_feedback
@given(data=st.data())
def test_reordering_the_places_changes_no_part(feedback, data):
    guess, *secrets = data.draw(codes(feedback, 9))
    places = data.draw(st.permutations(range(len(guess))))
    moved = ["".join(code[p] for p in places) for code in (guess, *secrets)]
    before = [score(feedback, guess, secret) for secret in secrets]
    after = [score(feedback, moved[0], secret) for secret in moved[1:]]
    assert list(map(before.index, before)) == list(map(after.index, after))


@each_feedback
@pytest.mark.parametrize("length", [1, 2, 3, 4, 5])
def test_possible_scores_are_those_that_occur(feedback, length):
    symbols = "abcdef"[: length + 1]
    every = list(map("".join, product(symbols, repeat=length)))
    guesses = {"".join(symbols[sorted(set(c), key=c.index).index(s)] for s in c) for c in every}
    if length == 5:
        guesses = {"abcde", "aabcd", "aaaaa", "aabbc"}
    scorer = scorer_for(feedback, length)
    occurring = {scorer.score(guess, secret) for guess in guesses for secret in every}
    assert scorer.possible_scores() == sorted(occurring, key=scorer.number)
    assert scorer.example in occurring


@each_feedback
@given(data=st.data())
def test_the_bulk_scorer_agrees(feedback, data):
    guess, *secrets = data.draw(codes(feedback, 6))
    secrets += [guess, guess[::-1], guess[0] * len(guess)]
    for listed in (secrets, secrets[:1]):  # One code may lack some symbols of the guess.
        rules = Rules.of_words(listed, feedback=feedback)
        expected = [rules.scorer.number(score(feedback, guess, word)) for word in rules.words]
        assert list(candidates_after(rules, []).scores(guess)) == expected


@each_feedback
@pytest.mark.parametrize("guess", ["0123", "1122", "1234"])
def test_fitting_keeps_exactly_the_part_of_the_score(feedback, guess):
    rules = Rules.of(4, "01234", leading_zero=False, feedback=feedback)
    scores = {code: DEFINITIONS[feedback](guess, code) for code in rules.codes()}
    for result in rules.scorer.possible_scores():
        assert fitting(rules, [(guess, result)]) == [c for c in scores if scores[c] == result]


def test_listed_marks_end_at_ten_places(cli):
    assert Rules.of(10, "ab", repeats=True, feedback="marks").check_limits() is None
    with pytest.raises(LimitError, match="limit of 10 for marks; with these symbols, --length 10"):
        Rules.of(11, "ab", repeats=True, feedback="marks").check_limits()
    outcome = cli("verify --length 11 --symbols ab --repeats --feedback marks")
    assert outcome.code == 2 and "limit of 10 for marks" in outcome.err
    assert cli("score aaaaaaaaaab baaaaaaaaaa --feedback marks").out == "ygggggggggy\n"


def test_the_scores_of_long_codes_keep_their_numbers_apart():
    scorer = Rules.of(20, "ab", repeats=True).scorer
    scores = scorer.possible_scores()
    assert [scorer.score_of(scorer.number(score)) for score in scores] == scores
