"""Works out the inputs of a check and the solution's answers, as data that can be kept."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from ...engine.proxies.bridge import Bridge, Raw
from ...engine.workbench import Workbench
from ...feedback.problems import Raised, Stopped
from ...feedback.sameness import alike
from ...model.errors import GraderFault
from ...sandbox.protocol import actions
from ...sandbox.protocol.function_actions import CALL_OFTEN, PARAMETERS
from . import annotated
from .calling import Function, Input, Result
from .close_calls import probe_for
from .gaps import gap_in, too_few, ungraded_error
from .texts import Answered, harder_texts
from .values import is_empty, packed, parts, shown, size, unpacked

DRAWN = 200  # inputs from annotations or a strategy
MOST_LISTED = 10_000
_SMALLEST = 80  # of those drawn, so many are simply the smallest
_MOST_EMPTY = 10  # or else f(x, []) with every small x would fill their places
# A drawn input on which the solution runs more lines is dropped. That finds an endless loop at
# once and on any machine, and leaves time for a student's slower way.
_LINES = {"annotations": 10_000, "strategy": 100_000, "list": 1_000_000}
_LINES["large"] = 150  # where the solution counts up to a number, a student may do so many times
_FEWEST_CLEAR = 10
_CHANCES = 20
_MOST_UNFINISHED, _MOST_HANGS = 100, 5
_AT_A_TIME = 100
_HEAVY = 100_000  # plain recursion takes about as many calls as its answer counts


def prepare(bench: Workbench, function: Function, file: str, inputs: Any, strict: bool) -> Any:
    """Return the inputs, smallest first, each with what the solution did, and a remark on them.

    If `strict`, the solution must give the same answers when it is asked again.
    """
    source = bench.assignment.solution[file]
    chosen: list[Answered] = []  # these are kept, however many others there are
    with bench.solution_worker() as bridge:
        parameters = _parameters(bridge, function, file)
        if inputs is None and not parameters:  # its one call may be long, or give much
            origin, inputs = "list", [()]
        elif inputs is None:
            origin = "annotations"
            constants = annotated.constants_of(source, function.name)
            shapes = annotated.shapes_of(str(function), parameters)
            chosen = _chosen(bridge, function, shapes)
            inputs = annotated.inputs_for(shapes, constants)
            inputs = {repr(one): one for one in inputs}.values()  # cheaper than packing repeats
        elif type(inputs).__module__.startswith("hypothesis."):
            from .strategies import draw  # slow to import

            origin, inputs = "strategy", draw(inputs)
        else:
            origin = "list"
        solution = _Solution(bridge, function, origin)
        answered = solution.answers(_distinct(inputs))
        more: list[Answered] = []  # these come on top of the usual number
        if origin == "annotations":
            places = [at for at, (shape, _) in enumerate(shapes) if shape == ["str"]]
            more = harder_texts(
                source, function.name, places, sorted(answered, key=_rank),
                lambda rows: _Solution(bridge, function, origin).answers(_distinct(rows)))
    answered = sorted({pair[0].packed: pair for pair in answered + chosen + more}.values(),
                      key=_rank)
    warnings = [ungraded_error(function, source, solution.dropped)]
    if origin != "list":
        close = _close_calls(bench, function, file, answered)
        if close and len(answered) - len(close) < min(_FEWEST_CLEAR, len(close)):
            warnings.append(
                f"Warning: float error can decide nearly every answer of {function}, so a right "
                "formula in another form may fail. Give check_function a `same` function that "
                "allows for that, or a list of inputs.")
        else:
            solution.dropped += [("could answer otherwise through float error",
                                  function.written(given)) for given in close.values()]
            answered = [pair for pair in answered if pair[0].packed not in close]
        chosen += more
        answered = _varied(answered, {given.packed for given, _ in chosen}, DRAWN + len(more))
        lines = solution.lines.union(*(result.called.path for _, result in chosen))
        warnings.append(gap_in(function, source, [result for _, result in answered], lines)
                        or too_few(function, len(answered), len(solution.dropped)))
    _require_something(function, answered, solution.dropped)
    if strict:
        # Each worker starts from the same seed, so a single call always does the same in it.
        times = max(1, _CHANCES // len(answered)) if b"random" in source else 1
        with bench.solution_worker() as bridge:
            _require_steady(_Solution(bridge, function, "list"), answered * times)
    return {
        "cases": [[given.packed, result.called.value, result.called.listed, result.printed,
                   result.called.changed] for given, result in answered],
        "remark": _remark(function, len(answered), solution.dropped),
        "warning": " ".join(filter(None, warnings)),
    }


def _rank(pair: Answered) -> tuple[object, ...]:
    return size(pair[0].arguments), pair[0].source


def _chosen(bridge: Bridge, function: Function, shapes: Any) -> list[Answered]:
    """Answer the near misses, and the large inputs that are cheap even for a plain way."""
    near = _distinct(annotated.near_misses(shapes))
    large = _Solution(bridge, function, "large").answers(_distinct(annotated.large_inputs(shapes)))
    return _Solution(bridge, function, "annotations").answers(near) + [
        (given, result) for given, result in large
        if not _is_heavy(given, result) and _largest(result.value) <= _HEAVY]


def _close_calls(
    bench: Workbench, function: Function, file: str, answered: list[Answered]
) -> dict[str, Input]:
    """Return the inputs on which float error could decide the answer, by their packed form."""
    if not (probe := probe_for(file, bench.assignment.solution[file])):
        return {}
    inputs = [given for given, _ in answered]
    with bench.solution_worker(probe) as bridge:
        results = _Solution(bridge, function, "list").results(inputs)
        return {given.packed: given for given, result in zip(inputs, results)
                if result.called.raised and result.called.raised.kind == "CloseCall"}


def _parameters(bridge: Bridge, function: Function, file: str) -> Any:
    errors: dict[str, Raised] = {}
    try:
        errors = bridge.request(actions.LOAD, function.module)
        return bridge.request(PARAMETERS, function.module, function.name)
    except Stopped as stop:
        raise GraderFault(f"solution/{file} was stopped as it loaded ({stop.cause}). Put its "
                          'main program under `if __name__ == "__main__":`.') from None
    except (AttributeError, TypeError):
        why = "".join(f" {name} stops loading with {error.kind}: {error.message}"
                      for name, error in errors.items())
        raise GraderFault(f"solution/{file} has no function {function.name}.{why}") from None


def _distinct(inputs: Any) -> list[Input]:
    if not isinstance(inputs, Iterable):
        raise GraderFault("`inputs` must be a list of tuples, or a Hypothesis strategy.")
    texts = [packed(one) for one in itertools.islice(inputs, MOST_LISTED + 1)]
    if len(texts) > MOST_LISTED:
        raise GraderFault(f"check_function takes at most {MOST_LISTED:,} inputs.")
    return [Input(text) for text in dict.fromkeys(texts)]


class _Solution:
    """Asks the solution, and notes each input that it gives no usable answer to."""

    def __init__(self, bridge: Bridge, function: Function, origin: str) -> None:
        self._bridge, self.function, self._origin = bridge, function, origin
        self._hangs, self._was_stopped = 0, False
        self.lines: set[int] = set()  # that ran
        self.dropped: list[tuple[str, str]] = []  # why, and the call

    def answers(self, inputs: list[Input]) -> list[Answered]:
        answered, unfinished = [], 0
        for given, result in zip(inputs, self.results(inputs)):
            if why := self._unusable(given, result):
                self.dropped.append((why, self.function.written(given)))
            else:
                answered.append((given, result))
            self.lines.update(result.called.path)
            unfinished += result.called.unfinished
            if self._origin != "list" and unfinished >= _MOST_UNFINISHED:
                break
        return answered

    def results(self, inputs: list[Input]) -> Iterator[Result]:
        """Ask for many at a time. After a stop, ask one by one, to find the input that did it."""
        function, origin = self.function, self._origin
        for start in range(0, len(inputs), _AT_A_TIME):
            some = inputs[start:start + _AT_A_TIME]
            if not self._was_stopped:
                try:
                    yield from map(Result, self._bridge.request(
                        CALL_OFTEN, function.module, function.name,
                        Raw([given.for_worker for given in some]), function.listing,
                        function.budget, "nothing" if origin == "list" else "path", _LINES[origin]))
                    continue
                except Stopped:
                    self._was_stopped = True
                    self._bridge.disconnect()
            yield from map(self._call, some)

    def _call(self, given: Input, again: bool = True) -> Result:
        watched = self._origin != "list" or self._hangs
        if self._hangs:
            watchdog = self._bridge.connect().watchdog
            watchdog.call_seconds = min(watchdog.call_seconds, 2)
        result = self.function.call(self._bridge, given, "path" if watched else "nothing",
                                    _LINES[self._origin])
        if result.stopped:
            self._bridge.disconnect()
            if result.stopped.cause == "slow" and again:  # the time went to earlier calls
                return self._call(given, again=False)
            self._hangs += result.stopped.cause in ("stuck", "slow")
            if self._hangs > _MOST_HANGS:
                raise GraderFault(
                    f"The solution does not finish on many inputs, such as "
                    f"{self.function.written(given)}. Make it raise ValueError for them."
                )
        return result

    def _unusable(self, given: Input, result: Result) -> str:
        called = result.called
        if called.unfinished or result.stopped:
            return "runs too long or is stopped"
        if called.raised:
            return f"raises {called.raised.kind}"
        texts = [called.value, *(text for _, text in called.changed)]
        if len(result.printed) >= self.function.budget or any(
            "that is very large or contains itself" in text for text in texts
        ):
            return "gives too large an answer"
        if self._origin == "annotations" and _is_heavy(given, result):
            return "gives too large an answer"
        return ""


def _is_heavy(given: Input, result: Result) -> bool:
    """Say whether an answer is too long to read, or could take a right but plain way too long."""
    asked = _largest([one for one in given.arguments if type(one) is int])
    return len(result.called.value + result.printed) > 1000 or (
        12 < asked and _largest(result.value) > max(_HEAVY, asked ** 3))


def _largest(value: object) -> int:
    return max((abs(part) for part in parts(value) if type(part) is int), default=0)


def _varied(answered: list[Answered], chosen: set[str], most: int) -> list[Answered]:
    """Keep the `chosen` and the smallest, and others in turn from each way through the solution."""
    kept = [pair for pair in answered if pair[0].packed in chosen]
    answered = _few_empty([pair for pair in answered if pair[0].packed not in chosen])
    groups: dict[object, list[int]] = {}
    for at, (_, result) in list(enumerate(answered))[_SMALLEST:]:
        is_verdict = result.value is None or isinstance(result.value, bool)
        groups.setdefault((result.called.path, is_verdict and result.value), []).append(at)
    # Steps of the golden ratio spread a group's turns evenly over its small and large inputs.
    spread = [[group[rank] for rank in sorted(range(len(group)), key=lambda n: n * 0.618034 % 1)]
              for group in groups.values()]
    turns = [at for turn in itertools.zip_longest(*spread) for at in turn if at is not None]
    kept += answered[:_SMALLEST] + [answered[at] for at in turns[:most - _SMALLEST - len(kept)]]
    return sorted(kept, key=_rank)


def _few_empty(answered: list[Answered]) -> list[Answered]:
    """Drop inputs that are as empty as many smaller ones, and have the same answer."""
    seen: Counter[object] = Counter()
    kept = []
    for given, result in answered:
        empty = tuple(map(is_empty, given.arguments))
        seen[key := (empty, result.called.path, result.called.value, result.printed)] += 1
        if not any(empty) or seen[key] <= _MOST_EMPTY:
            kept.append((given, result))
    return kept


def _require_something(
    function: Function, answered: list[Answered], dropped: list[tuple[str, str]]
) -> None:
    if not answered:
        why = "check_function was given none."
        if dropped:
            why = f"The solution refuses them all: {dropped[0][1]} {dropped[0][0]}."
        raise GraderFault(f"No input is left for {function}. {why} Give inputs that it accepts.")
    if not any(result.value is not None or result.printed.strip() or result.changed
               for _, result in answered):
        raise GraderFault(
            f"On all of these inputs the solution's {function} returns None, prints nothing and "
            "changes no argument, so there is nothing to compare. Give other inputs, or write "
            "your own check."
        )


def _require_steady(solution: _Solution, answered: list[Answered]) -> None:
    for given, first in answered:
        if not alike(first.value, unpacked(first.called.value)):
            raise GraderFault(
                f"The solution's {solution.function.written(given)} returns {shown(first.value)}, "
                "which cannot be compared as a value. Give check_function a `same` function that "
                "compares its attributes, or write your own check."
            )
    backwards = answered[::-1]
    for (given, first), second in zip(backwards, solution.results([one for one, _ in backwards])):
        if second.stopped or second.called.unfinished:
            continue
        if second.problem or second.printed != first.printed or not (
            alike(second.value, first.value) and alike(second.changed, first.changed)
        ):
            raise GraderFault(
                f"The solution's {solution.function.written(given)} does not do the same every "
                "time. It depends on chance, the clock or earlier calls. Give check_function a "
                "`same` function that accepts every right answer, or write your own check."
            )


def _remark(function: Function, kept: int, dropped: list[tuple[str, str]]) -> str:
    examples = dict(reversed(dropped))
    reasons = [f" {count:,} left out where the solution {why}, such as {examples[why]}."
               for why, count in Counter(why for why, _ in dropped).most_common(3)]
    return f"{function} is tried on {kept:,} input{'s' * (kept != 1)}." + "".join(reasons)
