"""Directed graphs, as sets of edges between variables."""

from collections.abc import Collection, Iterable, Iterator

Arc = tuple[str, str]


def successors(edges: Iterable[Arc]) -> dict[str, list[str]]:
    following: dict[str, list[str]] = {}
    for source, target in edges:
        following.setdefault(source, []).append(target)
        following.setdefault(target, [])
    return following


def reachable(start: str, edges: Iterable[Arc]) -> set[str]:
    """The nodes that can be reached from `start`, itself included."""
    following = successors(edges)
    seen = {start}
    waiting = [start]
    while waiting:
        for node in following.get(waiting.pop(), ()):
            if node not in seen:
                seen.add(node)
                waiting.append(node)
    return seen


def topological_order(following: dict[str, list[str]]) -> list[str]:
    """Each node before its successors. Nodes on a cycle, or behind one, are left out."""
    incoming = dict.fromkeys(following, 0)
    for targets in following.values():
        for target in targets:
            incoming[target] += 1
    order = [node for node, count in incoming.items() if not count]
    for node in order:
        for target in following[node]:
            incoming[target] -= 1
            if not incoming[target]:
                order.append(target)
    return order


def find_cycle(edges: Collection[Arc]) -> list[str]:
    """The nodes of one cycle in their order, or none. The same edges give the same cycle."""
    # Dropping the edges at loose ends settles most small graphs, and costs less than sorting.
    for _ in range(2):
        sources = {source for source, _ in edges}
        inner = {target for _, target in edges if target in sources}
        edges = [edge for edge in edges if edge[0] in inner and edge[1] in inner]
        if not edges:
            return []
    following = successors(edges)
    order = topological_order(following)
    if len(order) == len(following):
        return []
    left = following.keys() - order
    predecessor = {target: source for source, target in sorted(edges) if source in left}
    node = min(left)
    path: dict[str, int] = {}
    while node not in path:
        path[node] = len(path)
        node = predecessor[node]
    return list(path)[path[node] :][::-1]


def disjoint_cycles(edges: Iterable[Arc]) -> Iterator[list[str]]:
    """Cycles that share no node, in one search. There is one at least if the graph has any."""
    following = successors(edges)
    done: set[str] = set()
    for start in following:
        path = {} if start in done else {start: iter(following[start])}
        while path:
            node = next(reversed(path))
            step = next((target for target in path[node] if target not in done), None)
            if step is None:
                done.add(path.popitem()[0])
            elif step not in path:
                path[step] = iter(following[step])
            else:
                cycle = []
                while step in path:
                    cycle.append(path.popitem()[0])
                done.update(cycle)
                yield cycle[::-1]


def components(nodes: Iterable[str], edges: Collection[Arc]) -> list[list[str]]:
    """The groups of nodes that edges join in either direction."""
    neighbours = successors([*sorted(edges), *sorted((second, first) for first, second in edges)])
    seen: set[str] = set()
    parts = []
    for start in nodes:
        if start not in seen:
            seen.add(start)
            parts.append(part := [start])
            for node in part:
                part += (
                    new := [*dict.fromkeys(n for n in neighbours.get(node, ()) if n not in seen)]
                )
                seen.update(new)
    return parts
