"""The networkx graph, and the `dot` and `graphml` files made from it."""

import shutil
import subprocess
import sys
from xml.etree import ElementTree

import networkx as nx
import pytest
from trees import plain_table

import strategy
from strategy import GAMES, Rules
from strategy.errors import InputError, NegativeAnswer
from strategy.formats.graph import write_dot, write_graphml

TABLE = plain_table(GAMES["baseball"], seed=1)
MARKUP = plain_table(Rules.of_words(["<b>x", "&lt;", 'a"b"', "a\\nb", "ab:c", "é'\\\\"]))


def test_the_graph_is_the_tree_with_its_figures():
    graph = TABLE.to_networkx()
    assert nx.is_arborescence(graph) and len(graph) == len(TABLE.tree.rounds)
    assert graph.nodes[0]["total"] == TABLE.claims.figures.total
    for number, node in graph.nodes(data=True):
        children = [graph.nodes[child] for child in graph[number]]
        assert node["candidates"] == node["wins"] + sum(child["candidates"] for child in children)
        assert node["total"] == node["candidates"] + sum(child["total"] for child in children)
        assert node["worst_case"] == 1 + max((child["worst_case"] for child in children), default=0)


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_depth_counts_rounds(depth):
    rounds = nx.get_node_attributes(TABLE.to_networkx(depth), "round").values()
    assert sorted(rounds) == sorted(played for played in TABLE.tree.rounds if played <= depth)


def test_a_history_starts_the_graph_in_the_players_symbols():
    graph = strategy.load().to_networkx(history=[("9876", "1A2B")])
    root = graph.nodes[0]
    assert (root["round"], root["candidates"], root["total"]) == (2, 216, 804)
    secrets = [node["guess"] for _, node in graph.nodes(data=True) if node["wins"]]
    assert {str(strategy.score("9876", secret)) for secret in secrets} == {"1A2B"}
    for child, edge in graph[0].items():
        for number in {child} | nx.descendants(graph, child):
            if (node := graph.nodes[number])["wins"]:
                assert str(strategy.score(root["guess"], node["guess"])) == edge["score"]


def test_a_bad_depth_or_history_is_explained(cli):
    with pytest.raises(InputError, match="at least 1"):
        TABLE.to_networkx(0)
    with pytest.raises(NegativeAnswer, match="no guess follows this history"):
        TABLE.to_networkx(history="123 0A0B 123 0A1B")
    refused = cli("export", "--format", "paths", "--depth", "2")
    assert refused.code == 2 and "go with dot and graphml" in refused.err


def test_graphml_reads_back_with_markup_as_text():
    graph = MARKUP.to_networkx()
    back = nx.parse_graphml(write_graphml(graph), node_type=int)
    for number, node in graph.nodes(data=True):
        assert back.nodes[number] == {**node, "label": node["guess"]}
    assert nx.get_edge_attributes(back, "score") == nx.get_edge_attributes(graph, "score")


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_graphviz_draws_markup_as_text():
    source = write_dot(MARKUP.to_networkx()).encode()
    drawn = subprocess.run(["dot", "-Tsvg"], input=source, capture_output=True, check=True).stdout
    texts = {text.text for text in ElementTree.fromstring(drawn).iterfind(".//{*}text")}
    assert texts >= set(MARKUP.rules.words)


def test_the_command_draws_a_position_to_a_depth(cli):
    drawing = cli("export 1234 -1 --format dot --depth 1").out
    assert "1,440 candidates" in drawing and "->" not in drawing


def test_only_graphs_load_networkx(tmp_path):
    script = (
        "import sys; from strategy.cli.main import main\n"
        "for name in 'html', 'paths': main(['export', '--format', name, '-o', 'tree'])\n"
        "print(main(['verify', 'tree']), {'networkx', 'numpy', 'numba'} & set(sys.modules))"
    )
    ran = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert ran.stdout.endswith(b"0 set()\n")
