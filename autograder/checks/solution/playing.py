"""Makes cases that play a quiz or a guessing game well, from those that the search found."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from ...cases.case import Case
from ...cases.observation import Observation
from ...cases.players import GUESSES, RIGHT_ANSWER, answer_to
from ...cases.printed import without_numbers
from ...search.task.target import Program, name_of

_NUMBER = re.compile(r"-?\d+(\.\d+)?\s*")
_SURELY_A_SUM = re.compile(r"\d\s*[+*x×]\s*\d")  # "1-100" may be a range
_WIDE = 12  # fixed guesses often find a number among fewer
_MOST_CASES, _MOST_SCORES = 3, 25
_WRONG = "9999\n"


def played(program: Program, solved: dict[Case, Observation]) -> list[Case]:
    """Return none where students may word what the player reads in their own way."""
    rules = program.task.rules
    turns = {case: [turn for effect in run.effects for turn in effect.turns]
             for case, run in solved.items()}
    if not rules.printed:
        return []
    if rules.prompts and (found := _answering(turns)):
        return found
    games = [*dict.fromkeys(
        replace(case, typed=typed) for low, high in _ranges(program) for case in turns
        for typed in _guessing(turns[case], GUESSES.format(low, high), rules.prompts))]
    return games[::1 + len(games) // (2 * _MOST_CASES)]


def _answering(turns: dict[Case, list[tuple[str, str]]]) -> list[Case]:
    """Return cases that answer each sum rightly, and cases that answer some rightly."""
    sums = {case: [*_sums(turns[case])] for case in turns}
    asking = {prompt for case in turns for (prompt, typed, answer), (printed, _) in zip(
        sums[case], turns[case]) if typed == answer or _NUMBER.fullmatch(typed) and (
            _SURELY_A_SUM.search(printed.rstrip().rpartition("\n")[2]))}
    each, some = list[Case](), list[Case]()
    for case in turns:
        always, sometimes, unanswered = "", "", None
        for prompt, typed, answer in sums[case]:
            answer = answer if prompt in asking else None
            always += typed if not answer else RIGHT_ANSWER * (answer != unanswered)
            sometimes += RIGHT_ANSWER if typed == answer else typed
            unanswered = None if typed == answer else answer
        each += [replace(case, typed=always)] * (RIGHT_ANSWER in always)
        some += [replace(case, typed=sometimes)] * (RIGHT_ANSWER in sometimes)
    some = [case for case in some if case not in each]
    for cases in (each, some):
        cases.sort(key=lambda case: -case.typed.count(RIGHT_ANSWER))
    # Every score can come about, since a mark or a remark may turn on any.
    scores = [replace(case, typed=case.typed.replace(RIGHT_ANSWER, _WRONG, wrong))
              for case in each[:1]
              for wrong in range(1, min(case.typed.count(RIGHT_ANSWER), _MOST_SCORES))]
    return [*dict.fromkeys([*each[:1], *each[-1:], *scores, *some[::1 + len(some) // _MOST_CASES]])]


def _sums(turns: list[tuple[str, str]]) -> Iterator[tuple[str, str, str | None]]:
    """Yield each prompt, its typing, and the answer to the latest sum."""
    answer = None
    for printed, typed in turns:
        answer = answer_to(printed) or answer  # after "Try again", it is still the same sum
        yield _asked(printed), typed, answer if typed else None


def _asked(printed: str) -> str:
    """Return the letters of a prompt, which stay the same from draw to draw."""
    return "".join(filter(str.isalpha, printed.rstrip().rpartition("\n")[2]))


def _guessing(turns: list[tuple[str, str]], guesses: str, may_read_prompts: bool) -> Iterator[str]:
    """Put `guesses` in place of the first numbers that get two kinds of reply."""
    lines = [typed for _, typed in turns]
    shown = [printed.lstrip() for printed, typed in turns[1:] if typed]
    replies = [without_numbers(printed.partition("\n")[0]) for printed in shown]
    is_reply = [may_read_prompts or "\n" in printed for printed in shown]
    for at in range(len(replies) - 2):
        near = slice(at, at + 3)
        if all(map(_NUMBER.fullmatch, lines[near])) and all(is_reply[near]) and (
            len({*replies[near]}) == 2 and replies[at] in replies[at + 1:]
        ):
            start = replies.index(replies[at])
            game = [typed for _, typed in takewhile(lambda turn: _NUMBER.fullmatch(turn[1]) or (
                _asked(turn[0]) == _asked(turns[at + 1][0])), turns[start:])]
            refused = [typed for typed in game if not _NUMBER.fullmatch(typed)]
            yield "".join([*lines[:start], *refused[:1], guesses, *lines[start + len(game):]])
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
