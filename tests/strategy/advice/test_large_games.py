"""Games with too many codes to list, as users meet them."""

from random import Random
from time import monotonic

import pytest

import strategy
from strategy import NoSecretFits, Rules, Score
from strategy.advice import adviser, diagnosis
from strategy.errors import LimitError
from strategy.game.feedback import FEEDBACKS
from strategy.game.sampling import sample
from strategy.game.sampling.effort import Effort
from strategy.messages import Estimate

TEN = "--length 10 --time-limit 0.05"
PEGS = Rules.of(8, "1-9", repeats=True)


def forget():
    adviser._memory_of.cache_clear()
    sample._samples_of.cache_clear()


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """Only the work counts, however slow the machine is."""
    endless = classmethod(lambda cls, seconds, spent=0: cls(seconds, monotonic() + 600))
    monkeypatch.setattr(Effort, "within", endless)
    monkeypatch.setattr(diagnosis, "_LEAST_SECONDS", 8)
    monkeypatch.setattr(diagnosis, "monotonic", lambda: 0)
    yield
    forget()


def scored(rules, secret, guesses):
    return [(guess, str(rules.scorer.score(guess, secret))) for guess in guesses]


def any_codes(rules, count, seed=0):
    random = Random(seed)
    return [rules.code_at(random.randrange(rules.secrets)) for _ in range(count)]


def test_an_open_position_has_an_estimate_and_promises_nothing(cli):
    found = cli(f"lookup {TEN} 0123456789 0A10B --json --top 2 --why").json
    assert (found["source"], found["optimal"], found["undecided"]) == ("sample", False, False)
    assert found["candidates_estimate"] == pytest.approx(1_334_961, rel=0.2)  # the derangements
    for key in ("candidates", "total", "average", "worst_case", "remaining"):
        assert found[key] is None
    assert len(found["alternatives"]) == 2 and found["alternatives"][0]["guess"] == found["guess"]
    assert sum(found["parts"].values()) == pytest.approx(found["candidates_estimate"], rel=0.01)
    text = cli(f"lookup {TEN} 0123456789 0A10B --top 2 --why")
    assert "Candidates   about 1," in text.out and "unproven" in text.out
    assert "build" not in text.err


@pytest.mark.parametrize(
    ("rules", "rounds"),
    [
        (PEGS, 10),
        (Rules.of(10, "0-9", leading_zero=False), 15),
        (Rules.of(7, "0-9", guess_repeats=True, feedback="each-place-alone"), 10),
        (Rules.of(17, "01", repeats=True, feedback="bulls"), 13),
        (Rules.of(20, "0-9A-Z", repeats=True, feedback="marks"), 15),
    ],
)
def test_the_advice_wins_with_legal_guesses(rules, rounds):
    [secret], guesses = any_codes(rules, 1), []
    while not (
        advice := strategy.lookup(scored(rules, secret, guesses), rules, time_limit=0.05)
    ).solved:
        assert rules.guess_fault(advice.guess) is None and len(guesses) < rounds
        assert advice.optimal <= (advice.total == 2 * advice.candidates_estimate - 1)
        guesses.append(advice.guess)
    assert (advice.guess, advice.candidates, advice.source) == (secret, 1, "sample")


@pytest.mark.parametrize("feedback", FEEDBACKS)
def test_twenty_places_of_36_symbols_take_blanks_and_unknown_scores(feedback):
    rules = Rules.of(20, "0-9A-Z", repeats=True, feedback=feedback)
    secret, *guesses = any_codes(rules, 3)
    history = scored(rules, secret, [guesses[0], "__" + guesses[1][2:], secret[:9] + "_" * 11])
    advice = strategy.lookup([*history, (secret, "?")], rules, time_limit=0.1, consistent=True)
    assert advice.could_win and advice.candidates is None and advice.candidates_estimate > 1000
    assert scored(rules, advice.guess, dict(history)) == history


def test_the_last_round_and_hard_mode_get_a_candidate():
    history = [("11223344", "1A2B")]
    assert strategy.lookup(history, PEGS, time_limit=0.05, rounds_left=1).could_win
    hard = PEGS._replace(feedback="marks", hard_mode=True)
    assert strategy.lookup([("11223344", "gggg....")], hard, time_limit=0.05).guess[:4] == "1122"


def test_the_same_work_gives_the_same_guesses(cli):
    first = cli(f"solve {TEN} 5310297846 --json").json
    forget()
    assert cli(f"solve {TEN} 5310297846 --json").json == first
    assert first["rounds"][0]["candidates"] is None and first["rounds"][-1]["candidates"] == 1


def test_a_puzzle_has_its_one_secret_proven_and_its_wrong_clue_named():
    rules = Rules.of(16, "0-9", repeats=True, feedback="bulls")
    secret, *guesses = any_codes(rules, 41)
    clues = scored(rules, secret, guesses)
    advice = strategy.lookup(clues, rules, time_limit=0.05)
    assert (advice.guess, advice.candidates, advice.optimal) == (secret, 1, True)
    assert advice.remaining() == [secret]
    with pytest.raises(NoSecretFits) as answer:
        strategy.lookup([*clues[:4], (guesses[4], "7"), *clues[5:]], rules, time_limit=0.05)
    assert answer.value.diagnosis.suspects == [(5, {int(clues[4][1]): 1})]


def test_what_the_time_leaves_open_is_called_undecided(cli, monkeypatch):
    rules = Rules.of(16, "0-9", repeats=True, feedback="bulls")
    secret, *guesses = any_codes(rules, 41)
    words = [word for clue in scored(rules, secret, guesses) for word in clue]
    monkeypatch.setattr(Effort, "within", classmethod(lambda cls, *_: cls(0, deadline=0)))
    outcome = cli("lookup --length 16 --repeats --feedback bulls --json", *words)
    assert (outcome.code, outcome.json["undecided"], outcome.json["candidates"]) == (0, True, None)
    assert "Undecided" in outcome.err and outcome.json["guess"] not in guesses


def test_a_diagnosis_without_time_does_not_clear_any_round(monkeypatch):
    monkeypatch.setattr(diagnosis, "_LEAST_SECONDS", 0)
    found = diagnosis.diagnose(PEGS, [("11111111", Score(5, 0)), ("22222222", Score(5, 0))], 0)
    assert (found.suspect_rounds, found.undecided_rounds) == ([], [1, 2])
    assert "Undecided" in str(found) and "two or more" not in str(found)


@pytest.mark.parametrize(
    "history",
    ["1234 1A2B 5678 0A1B", "1234 0A4B 1243 2A2B 2143 2A2B", "1234 1A2B 5678 0A2B 1356 2A1B"],
)
def test_a_small_game_that_is_not_listed_gives_the_same_facts(cli, monkeypatch, history):
    listed = cli(f"lookup {history} --json --candidates --time-limit 0.05")
    forget()
    monkeypatch.setattr(Rules, "is_listed", False)
    monkeypatch.setattr(adviser.Adviser, "stored", lambda *_: [])
    sampled = cli(f"lookup {history} --json --candidates --time-limit 0.05")
    assert sampled.code == listed.code and sampled.json.get("source") in ("sample", None)
    for key in ("candidates", "remaining", "suspect_rounds", "other_readings"):
        assert sampled.json.get(key) == listed.json.get(key)
    corrections = (sorted(map(str, each.json.get("corrections", []))) for each in (listed, sampled))
    assert next(corrections) == next(corrections)


def test_a_review_tells_a_poor_guess_from_a_good_one():
    history = scored(PEGS, "64685252", ["11111111", "22334455", "64685225", "64685252"])
    poor, good, _, last = strategy.review(history, PEGS, time_limit=0.05)
    assert poor.rounds_lost > 0.3 and good.rounds_lost < 0.1 and not poor.proven
    assert isinstance(poor.after, Estimate) and poor.after == pytest.approx(8**8, rel=0.2)
    assert last.after == 1


def test_a_game_is_hosted_and_assisted(cli):
    hosted = cli(f"play {TEN} --seed 1", stdin="0123456789\nhint\ncandidates\n1597628304\n")
    assert "Hint: guess" in hosted.out and "You win" in hosted.out and "gave away" in hosted.out
    assert "listed" in hosted.err
    assisted = cli(f"assist {TEN}", stdin="1A9B\nwhy\ntop 2\n1A8B\nundo\nundo\nwin\n")
    assert "splits about" in assisted.out and "No secret fits" in assisted.out
    assert "Solved in 1 round" in assisted.out


def test_the_methods_that_need_no_table_play(cli):
    lowest = cli(
        "solve 3000001 --length 7 --repeats --method first-consistent --time-limit 0 --json"
    )
    assert [each["guess"] for each in lowest.json["rounds"][:2]] == ["0000000", "0000011"]
    anyone = cli(f"solve 5310297846 {TEN} --method random-consistent --seed 1")
    assert "solved in" in anyone.out


def test_the_library_lists_candidates_once_they_are_few():
    history = [("11111111", "7A0B"), ("11112222", "5A0B")]
    expected = ["11111112", "11111121", "11111211", "11112111"]
    assert strategy.candidates(history, PEGS) == expected
    assert strategy.split("11111112", history, PEGS) == {
        (6, 2): expected[1:],
        (8, 0): expected[:1],
    }
    with pytest.raises(LimitError, match="43,046,721 candidates"):
        strategy.lookup([], PEGS, time_limit=0).remaining()


@pytest.mark.parametrize("command", ["page -o page.html", "tables", "lookup --method minimax"])
def test_what_needs_a_list_refuses(cli, command):
    outcome = cli(f"{command} --length 10")
    assert outcome.code == 2 and "past the limit of 2,200,000" in outcome.err
