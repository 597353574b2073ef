"""The tree as a networkx graph, and that graph as `dot` and as `graphml`."""

from collections import deque
from collections.abc import Mapping
from io import BytesIO
from typing import Any

import networkx as nx

from strategy.errors import InputError, NegativeAnswer
from strategy.messages import Note, counted, log_note
from strategy.parsing.histories import TypedHistory, read_history
from strategy.tables.renaming import locate
from strategy.tables.stored import StoredTable

_DOT_HEAD = """strict digraph "strategy" {
rankdir=LR;
nodesep=0.12;
ranksep=0.9;
node [shape=box, fontname=Helvetica, fontsize=11, color=gray45];
edge [fontname=Helvetica, fontsize=10, color=gray60, arrowsize=0.6];"""
# Graphviz reads backslash escapes and HTML entities even inside a quoted label.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def to_networkx(
    table: StoredTable, depth: int | None = None, history: TypedHistory = (), note: Note = log_note
) -> "nx.DiGraph[int]":
    """Return `depth` rounds of the tree, or all, from the position after a history.

    Nodes are numbered from 0, round by round. Each has `guess`, `round`, `wins`, `candidates`,
    and the rounds left as `worst_case` and `total`. Each edge has its `score`.
    """
    if depth is not None and (not hasattr(depth, "__index__") or depth < 1):
        raise InputError(f"the depth must be at least 1 round, not {depth!r}")
    played = read_history(history, table.rules, note)
    if (found := locate(table, played)) is None:
        raise NegativeAnswer(
            "no guess follows this history in the tree: it leaves the tree, ends the game "
            "or fits no secret; `strategy lookup` tells which"
        )
    start, rename = found
    graph: nx.DiGraph[int] = nx.DiGraph(rules=str(table.rules))
    graph.add_node(0)
    waiting = deque([(0, start)])
    while waiting:
        number, node = waiting.popleft()
        figures = node.figures()
        graph.nodes[number].update(
            guess=rename(node.guess),
            round=node.round,
            wins=node.wins,
            candidates=figures.secrets,
            worst_case=figures.worst_case,
            total=figures.total,
            **figures.by_weight(table.rules.weight_unit),
        )
        if node.round - start.round + 1 != depth:
            for score, child in node.children().items():
                waiting.append((len(graph), child))
                graph.add_edge(number, len(graph), score=str(score))
    return graph


def write_dot(graph: "nx.DiGraph[int]") -> str:
    """Return a Graphviz drawing. A guess that cannot win is dashed, and a sure win is filled."""
    nodes = [f"{number} [{_look(node)}];" for number, node in graph.nodes(data=True)]
    edges = [
        f"{parent} -> {child} [label={_label(edge['score'])}];"
        for parent, child, edge in graph.edges(data=True)
    ]
    return "\n".join([_DOT_HEAD, *nodes, *edges, "}\n"])


def _look(node: Mapping[str, Any]) -> str:
    if node["worst_case"] == 1:
        return f'label={_label(node["guess"])}, style="rounded,filled", fillcolor=honeydew2'
    count = counted(node["candidates"], "candidate")
    label = _label(node["guess"], f"{count}, {node['worst_case']} rounds at most")
    style = "rounded" if node["wins"] else '"rounded,dashed"'
    return f"label={label}, style={style}"


def _label(*lines: str) -> str:
    return '"' + "\\n".join(line.translate(_ESCAPES) for line in lines) + '"'


def write_graphml(graph: "nx.DiGraph[int]") -> str:
    """Return GraphML. Editors such as Gephi show the attribute `label`, so everything gets one."""
    labelled = graph.copy()
    nx.set_node_attributes(labelled, nx.get_node_attributes(graph, "guess"), "label")
    nx.set_edge_attributes(labelled, nx.get_edge_attributes(graph, "score"), "label")
    document = BytesIO()
    nx.write_graphml_xml(labelled, document)
    return document.getvalue().decode()
