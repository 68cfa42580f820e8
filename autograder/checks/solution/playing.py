"""Makes cases that play a quiz or a guessing game well, from those that the search found."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile

from ...cases.case import Case
from ...cases.observation import Observation
from ...cases.players import GUESSES, RIGHT_ANSWER, answer_to
from ...search.target import Program, name_of

_NUMBER = re.compile(r"-?\d+(\.\d+)?\s*")
_WIDE = 12  # fixed guesses often find a number among fewer
_MOST_CASES = 3  # of each kind


def played(program: Program, solved: dict[Case, Observation]) -> list[Case]:
    """Return none where students may word what the player reads in their own way."""
    rules = program.task.rules
    turns = {case: [turn for effect in run.effects for turn in effect.turns]
             for case, run in solved.items()}
    if not rules.printed:
        return []
    if rules.prompts and (found := _answering(turns)):
        return found
    return [*dict.fromkeys(
        replace(case, typed=typed) for low, high in _ranges(program) for case in turns
        for typed in _guessing(turns[case], GUESSES.format(low, high), rules.prompts)
    )][:_MOST_CASES]


def _answering(turns: dict[Case, list[tuple[str, str]]]) -> list[Case]:
    """Return cases that answer each sum rightly, and cases that answer some rightly."""
    each, some = list[Case](), list[Case]()
    for case in turns:
        always, sometimes, unanswered = "", "", None
        for printed, typed in turns[case]:
            # After "Try again", it is still the same sum.
            answer = (answer_to(printed) or unanswered) if _NUMBER.fullmatch(typed) else None
            always += typed if not answer else RIGHT_ANSWER * (answer != unanswered)
            sometimes += RIGHT_ANSWER if typed == answer else typed
            unanswered = None if typed == answer else answer
        if RIGHT_ANSWER in sometimes:
            each.append(replace(case, typed=always))
            some.append(replace(case, typed=sometimes))
    some = [case for case in some if case not in each]
    for cases in (each, some):
        cases.sort(key=lambda case: -case.typed.count(RIGHT_ANSWER))
    return [*dict.fromkeys([*each[:1], *each[-1:], *some[::1 + len(some) // _MOST_CASES]])]


def _guessing(turns: list[tuple[str, str]], guesses: str, may_read_prompts: bool) -> Iterator[str]:
    """Put `guesses` in place of the first numbers that get two kinds of reply."""
    lines = [typed for _, typed in turns]
    replies = [_NUMBER.sub("", printed.strip().partition("\n")[0]) for printed, _ in turns[1:]]
    is_reply = [may_read_prompts or "\n" in printed.lstrip() for printed, _ in turns[1:]]
    for at in range(len(replies) - 2):
        near = slice(at, at + 3)
        if all(map(_NUMBER.fullmatch, lines[near])) and all(is_reply[near]) and (
            len({*replies[near]}) == 2 and replies[at] in replies[at + 1:]
        ):
            start = replies.index(replies[at])
            yield "".join([*lines[:start], guesses, *dropwhile(_NUMBER.fullmatch, lines[start:])])
            return


def _ranges(program: Program) -> list[tuple[int, int]]:
    """Return the ends of each wide range that is drawn from, or else of a likely one."""
    largest = max((node.value for node in program.nodes if isinstance(node, ast.Constant)
                   and type(node.value) is int), default=0)
    found = []
    for node in program.nodes:
        if isinstance(node, ast.Call) and (name := name_of(node.func)) in ("randint", "randrange"):
            match [0, *(one.value if isinstance(one, ast.Constant) else
                        program.constants.get(name_of(one)) for one in node.args[:2])][-2:]:
                case [int(low), int(high)]:
                    found.append((low, high - (name == "randrange")))
    return [(low, high) for low, high in found or [(1, largest)] if high - low >= _WIDE]
