"""Plans which methods an object's life has, and in which order."""

from ...source.scopes import Function
from ..conventions.held_items import gives_an_id
from ..tape import Chance, Item, Tape
from ..task.target import answers, changes_its_object
from ..uses.flow import Flow
from ..values.graphs import keep_to_few_nodes

Methods = dict[str, Function]


def takes(flow: Flow, method: Function, mark: str) -> bool:
    """Say whether a method has a parameter that the code uses so."""
    return any(mark in one.form.marks for one in flow.parameters(method))


def _filling(methods: Methods, flow: Flow) -> list[str]:
    changers = {name: node for name, node in methods.items() if changes_its_object(node)}
    return [name for name, node in changers.items()
            if gives_an_id(node) or takes(flow, node, "new key")] or [
        name for name, node in changers.items() if takes(flow, node, "stored")]


def any_life(methods: Methods, flow: Flow, tape: Tape) -> list[str]:
    """Return a few steps. Most methods show little of an empty object, so some fill it first."""
    chance, filling = tape.chance, _filling(methods, flow)
    # Leaving some methods out lets the others go far, as to a full queue.
    likely = [name for name, node in methods.items() for _ in range(
        chance.pick((0, 2, 3, 8) if changes_its_object(node) else (0, 1, 1)))] or [*methods]
    length = chance.between(1, tape.longest * (1 if tape.small else chance.pick((1, 2, 2, 3))))
    first = chance.pick((0, 1, 2, 3, 3)) * bool(filling)
    return [chance.pick(filling if turn < first else likely)
            for turn in range((first + length) * bool(methods))]


def long_use(ways: list[Item], filling: list[Item], count: int, chance: Chance) -> list[Item]:
    """Return so many uses of something full. A few ways come far more often than the rest."""
    likely = [one for one in ways for _ in range(1 if one in filling else chance.pick((1, 4, 8)))]
    return [chance.pick(likely) for _ in range(count * bool(likely))]


def full_life(methods: Methods, flow: Flow, tape: Tape) -> list[str]:
    """Return steps that give an object much, use it at length, and then take it all out.

    A heap, a tree or a graph with three items hides most faults.
    """
    chance = tape.chance
    changers = [name for name in methods if changes_its_object(methods[name])]
    plain = [name for name in methods if not flow.parameters(methods[name])]
    adders = [name for name in changers if name not in plain]
    first = _filling(methods, flow) or adders or changers
    # What is added second may need the first, as a grade needs its student.
    then = [name for name in adders if takes(flow, methods[name], "stored")] or first
    size = chance.between(5, 13) * bool(first)
    if any(one.form.joined_to for name in adders for one in flow.parameters(methods[name])):
        keep_to_few_nodes(tape, size)
    plan = [chance.pick(first if turn < 3 else first + then) for turn in range(size)]
    looks = [name for name in plain if name not in changers]
    for name in long_use([one for one in methods if one not in looks], first,
                         chance.between(5, 9), chance):
        plan += [name, chance.pick(looks)] if looks and name in changers and chance(0.5) else [name]
    takers = [name for name in plain if name in changers and answers(methods[name])]
    return plan + [chance.pick(takers)] * (size - 3) if takers and chance(0.7) else plan
