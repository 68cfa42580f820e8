"""Dictionaries whose values name their own keys: roads, friends, prerequisites and managers."""

import itertools
from collections.abc import Callable
from typing import Any

from ..forms import COLLECTIONS, ITEM, KEY, Form
from ..tape import Tape
from ..task.stated import says

EDGES = 6, 11  # the fewest and the most, in a long list of them
_NAMES = r"graph|network|adjacen|^adj$|neighbou?r|friends|prereq"
_OF_EDGES = r"edges|flights|roads|routes|connections|links|friendships|prerequisites"
_NODES = r"(^|_)(start|goal|end|source|target|node|vertex|src|dst|dest|origin|[abuv])\d?$"
_BOTH_WAYS = r"undirected|mutual|both (ways|directions)|symmetric|friends"
_NO_CYCLE = r"acyclic|\bdag\b|no cycles?|prereq|ancestor|descendant|\btree\b|topolog"


def settle_graph(forms: list[Form], text: str) -> None:
    """Mark a graph among one call's arguments, and those that name a node of it."""
    for form in forms:
        edge = form.parts.get(KEY if form.kind == "dict" else ITEM, Form())
        one, other = (edge.parts.get(at, Form(kind=str(at))) for at in (0, 1))
        if one.kind == other.kind and "row" in edge.marks and (
            one in other.met or says(_OF_EDGES, form.name)
        ):
            form.marks.add("edges")
        key, node = form.parts.get(KEY), _node_of(form)
        if form.kind != "dict" or not key or not node or not (
            node.kind == key.kind in ("str", "int") and (
                node in key.met or node is not form.parts[ITEM] and says(_NAMES, form.name))
        ):
            continue
        is_a_tree = node is form.parts[ITEM] or says(_NO_CYCLE, f"{form.name} {text}")
        is_mutual = says(_BOTH_WAYS, f"{form.name} {text}") and all(
            one in example.get(other, ()) for example in form.examples for one in example
            for other in example[one] if not is_a_tree and node.whole is form.parts[ITEM])
        form.marks |= {"graph", "one way" if is_a_tree else "both ways" if is_mutual else ""}
        key.low = 0
        if not key.parts and not node.parts:  # or the examples' few names would allow no long route
            key.marks.discard("like examples")
        for one in forms:
            if one.kind == key.kind and ({key, node} & {*one.met} or says(_NODES, one.name)):
                one.place = key
                one.marks.add("node")
                key.met += [one] * (one not in key.met)


def _node_of(form: Form) -> Form | None:
    value = form.parts.get(ITEM)
    if not value or value.kind not in (*COLLECTIONS, "dict"):
        return value
    node = value.parts.get(KEY if value.kind == "dict" else ITEM)
    return node.parts.get(0) if node and node.size == 2 and node.kind != "str" else node


def keep_to_few_nodes(tape: Tape, edges: int) -> None:
    """Let a case name so few nodes that this many edges give several routes."""
    tape.top = tape.longest = edges // 3 + 3


def plan_edges(forms: list[Form], tape: Tape) -> None:
    """Plan a long list of edges. It often begins with one long route, from its far end."""
    keep_to_few_nodes(tape, EDGES[1])
    tape.planned = {one.index_below: [tape.top] for one in forms}
    for form in (one for one in forms if "edges" in one.marks and ITEM in one.parts):
        ends = [form.parts[ITEM].parts[at] for at in (0, 1)]
        if ends[0].kind == "int" and tape.chance(0.3):
            first = int("from 1" in ends[0].marks)
            tape.planned |= {end: [*range(first + at, tape.top - 1 + at)]
                             for at, end in enumerate(ends)}


def graph(form: Form, tape: Tape, value: Callable[[Form], Any]) -> dict[Any, Any]:
    """Return one with no edge from a node to itself, and with a key for every node."""
    key, held, node = form.parts[KEY], form.parts[ITEM], _node_of(form)
    named = [one for other in key.met if "node" in other.marks for one in tape.made.get(other, ())]
    count = tape.pick((form, "nodes"), range(1, tape.longest + 2))
    nodes = list(dict.fromkeys([*named, *(value(key) for _ in range(2 * count))]))
    tape.made[key] = nodes = nodes[:max(count, len(named))]
    item = held.parts.get(ITEM, held)
    weight = item if held.kind == "dict" else item.parts.get(1) if item is not node else None
    edges: dict[Any, dict[Any, Any]] = {one: {} for one in sorted(nodes)}
    # By chance, few routes have more than two steps.
    route = [*itertools.pairwise(nodes)] * (tape.style % 4 == 3)
    for one, other in (itertools.permutations if form.marks.isdisjoint(("one way", "both ways"))
                       else itertools.combinations)(nodes, 2):
        if tape.sometimes((form, "edge"), (0.2, 0.35, 0.6)[tape.style % 3] if not route else
                          0.95 if (one, other) in route else 0.05):
            edges[one][other] = value(weight) if weight else None
            if "both ways" in form.marks:
                edges[other][one] = edges[one][other]
    if held is node:
        return {one: next(iter(others)) for one, others in edges.items() if others}
    if tape.is_odd(form, "missing"):
        edges = {one: others for one, others in edges.items() if others}
    return edges if held.kind == "dict" else {one: COLLECTIONS[held.kind](
        map(COLLECTIONS[item.kind], others.items()) if weight else others)
        for one, others in edges.items()}
