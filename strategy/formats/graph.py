"""The tree as a networkx graph, which `dot` and `graphml` are written from."""

from collections import deque

import networkx as nx

from strategy.errors import InputError, NegativeAnswer
from strategy.messages import Note, log_note
from strategy.parsing.histories import TypedHistory, read_history
from strategy.tables.renaming import locate
from strategy.tables.stored import StoredTable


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
        )
        if node.round - start.round + 1 != depth:
            for score, child in node.children().items():
                waiting.append((len(graph), child))
                graph.add_edge(number, len(graph), score=str(score))
    return graph
