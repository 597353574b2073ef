"""`dot`: the graph as a Graphviz drawing."""

from collections.abc import Mapping
from typing import Any

import networkx as nx

from strategy.messages import counted

_STYLE = {
    "graph": {"rankdir": "LR", "nodesep": "0.12", "ranksep": "0.9"},
    "node": {"shape": "box", "fontname": "Helvetica", "fontsize": "11", "color": "gray45"},
    "edge": {"fontname": "Helvetica", "fontsize": "10", "color": "gray60", "arrowsize": "0.6"},
}
# Graphviz reads backslash escapes and HTML entities even inside a quoted label.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def write(graph: "nx.DiGraph[int]") -> str:
    """Return the drawing. A guess that cannot win is dashed, and a sure win is filled."""
    drawing: nx.DiGraph[int] = nx.DiGraph(name="strategy")
    drawing.graph.update(_STYLE)
    drawing.add_nodes_from((number, _look(node)) for number, node in graph.nodes(data=True))
    for parent, child, edge in graph.edges(data=True):
        drawing.add_edge(parent, child, label=_label(edge["score"]))
    return str(nx.nx_pydot.to_pydot(drawing).to_string())


def _look(node: Mapping[str, Any]) -> dict[str, str]:
    if node["worst_case"] == 1:
        return {
            "label": _label(node["guess"]),
            "style": '"rounded,filled"',
            "fillcolor": "honeydew2",
        }
    count = counted(node["candidates"], "candidate")
    return {
        "label": _label(node["guess"], f"{count}, {node['worst_case']} rounds at most"),
        "style": "rounded" if node["wins"] else '"rounded,dashed"',
    }


def _label(*lines: str) -> str:
    return '"' + "\\n".join(line.translate(_ESCAPES) for line in lines) + '"'
