"""Each option works or is refused, however it is combined and however large its number."""

import pytest
from trees import plain_table

from strategy import GAMES
from strategy.tables import storage

HUGE = "9" * 20
SMALL = "--game mastermind-mini"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    storage.write(plain_table(GAMES["mastermind-mini"]), "table")
    for name in ("tree", "words"):
        (tmp_path / name).write_text("012\n")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        *(
            (f"{command} --table table --method minimax", "holds the first-consistent table")
            for command in ("play", "review", "verify", "export --format dot")
        ),
        ("lookup --table table --method exact", "holds the first-consistent table"),
        ("lookup --table table --objective worst-case", "not the worst-case table"),
        ("lookup --method minimax --objective average", "pursues no objective"),
        ("lookup --method imported", "`strategy import`"),
        ("lookup -q --top 2 --candidates", "one list"),
        ("solve 1234 --method first-consistent --objective average", "pursues no objective"),
        ("solve 1234 --method first-consistent --time-limit -1", "0 seconds or more"),
        *(
            (f"{command} --length {HUGE} --repeats", "past the limit")
            for command in ("lookup", "assist", "play", "tables", "verify tree", "import tree -o x")
        ),
        (f"lookup --length {HUGE}", "cannot fill"),
        (f"lookup --words words --length {HUGE}", "no words of"),
        (f"score 12 12 --length {HUGE} --repeats", "has 2 symbols"),
        (f"lookup --table table --length {HUGE} --repeats", "but the options name"),
    ],
)
def test_refused(cli, line, cause):
    outcome = cli(line)
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert cause in outcome.err


@pytest.mark.parametrize(
    ("line", "same"),
    [
        ("lookup --table table --method first-consistent", "lookup --table table"),
        (f"lookup {SMALL} --top {HUGE}", f"lookup {SMALL} --top 24"),
        (f"lookup {SMALL} --top 3 --time-limit {HUGE}", f"lookup {SMALL} --top 3"),
        (f"review {SMALL} 001 1A0B --time-limit inf", f"review {SMALL} 001 1A0B"),
        (f"verify {SMALL} --json --max-rounds {HUGE}", f"verify {SMALL} --json"),
        (f"export {SMALL} --format dot --depth {HUGE}", f"export {SMALL} --format dot"),
        (f"play {SMALL} --seed {HUGE} --rounds {HUGE}",) * 2,
        (f"solve 012 {SMALL} --method random-consistent --seed {HUGE}",) * 2,
    ],
)
def test_works(cli, line, same):
    outcome = cli(line)
    assert outcome.code == 0 and outcome.out == cli(same).out != ""


def test_quiet_keeps_the_notes_of_json_off_standard_error(cli):
    outcome = cli("lookup 1122 1A1B 1234 4A0B --json -q")
    assert outcome.err == "" and "1122 repeats" in outcome.json["notes"][0]
