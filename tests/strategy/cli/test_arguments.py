import subprocess
import sys

import pytest

from strategy.cli.arguments import Parser
from strategy.cli.commands import lookup
from strategy.game.rules import GAME_NAMES


@pytest.mark.parametrize(
    "words",
    [
        [],
        ["1234", "1A2B"],
        ["1234 +1-2", "", "é"],
        ["crane", "--game", "wordle", "..y..", "--hard-mode"],
    ],
)
def test_a_lookup_with_few_options_gets_what_the_parser_would_give(words):
    plain, parser = lookup.FewOptions(words), Parser("lookup", "")
    lookup.configure(parser)
    assert plain.complete
    for option, value in vars(parser.read(words)).items():
        assert getattr(plain, option) in ((False, None) if value is False else (value,)), option


@pytest.mark.parametrize(
    "line",
    ["-q", "--game", "--game chess", "--game wordle --game primel", "-- --game wordle", "\udcc3"],
)
def test_any_other_lookup_is_left_to_the_parser(line):
    assert not lookup.FewOptions(line.split()).complete


@pytest.mark.parametrize("game", GAME_NAMES)
def test_each_game_is_advised_alike_with_the_parser_and_without(cli, game):
    quick = cli(f"lookup --game {game}")
    assert quick == cli(f"lookup --game={game}") and "from the" in quick.out


@pytest.mark.parametrize("line", ["1234 1A2B", "--game wordle"])
def test_a_lookup_in_a_table_loads_nothing_that_it_can_do_without(line):
    unneeded = {"argparse", "json", "fractions", "strategy.parsing.text", "strategy.solver"}
    script = (
        "import sys; from strategy.cli.main import main; "
        f"print(main({['lookup', *line.split()]}), {unneeded} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], input="", capture_output=True, text=True)
    assert done.stdout.splitlines()[-1] == "0 set()"
