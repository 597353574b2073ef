import pytest

from strategy.cli.arguments import Parser
from strategy.cli.commands import lookup


@pytest.mark.parametrize("words", [[], ["1234", "1A2B"], ["1234 +1-2", "", "\udcc3\udca9"]])
def test_a_lookup_without_options_gets_what_the_parser_would_give(words):
    plain, parser = lookup.NoOptions(words), Parser("lookup", "")
    lookup.configure(parser)
    for option, value in vars(parser.read(words)).items():
        assert getattr(plain, option) in ((False, None) if value is False else (value,)), option
