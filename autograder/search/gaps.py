"""What the instructor must add, where the search can make no cases or only ambiguous ones."""

import ast
from collections import Counter
from collections.abc import Iterator

from ..cases.case import Case
from ..cases.values import shown
from ..feedback.text import clip, listing
from ..source.scopes import Definition, Function
from .composing.subject import Subject
from .composing.typist import MOST_ANSWERS
from .conventions.preconditions import unread_promises
from .conventions.shown import prose_of
from .exploring.explorer import Explorer, Trial
from .forms import Form
from .task.stated import says
from .task.target import docstring_of

_RAN_OUT = "raises EOFError"  # only our own typing ran out
_GIVE_A_FILE = "Or run `new` again with `--provide FILE`, for a sample of the file that it reads."
_FEW, _MANY = 10, 100
_ONLY_CLOSE = r"\bwithin [\d.]*\.\d|tolerance|\bepsilon|accura(te to|cy of)|close enough"
_ANY_THAT_HAS = (r"\bat least (\S+ ){0,3}(of each|digit|letter|char|symbol|upper|lower|special"
                 r"|capital|number|vowel|sign|punct)")
_EXAMPLE = "put an example call into its docstring, after >>>"


def _parameters(subject: Subject) -> Iterator[tuple[Definition, Form]]:
    for node in subject.called:
        yield from ((node, one.form) for one in subject.flow.parameters(node) if one.required)


def unknown(subject: Subject) -> list[str]:
    """Say of which parameters no values can be made. Any will do for one that is only kept."""
    said = []
    for node, form in _parameters(subject):
        other = next((one.detail for one in form.walk() if one.kind == "other"), "")
        is_vague = "unknown" in form.marks and (
            "sequence" in form.marks or subject.program.task.kind == "function")
        if other or is_vague:
            has = f"is annotated {other}, of which no values can be made" if other else (
                "has no annotation")
            said.append(f"In the solution, the parameter {form.name} of {node.name} {has}. "
                        f"Annotate it with a type such as int or list[str], {_EXAMPLE}, or give "
                        "the check a list of inputs.")
    return said


def left_out(explorer: Explorer) -> list[tuple[str, Case]]:
    """Return the commonest reasons to leave a case out, each with its smallest case."""
    smallest = {why: case for case, why in sorted(
        explorer.left_out.items(), key=lambda pair: pair[0].size, reverse=True)}
    return [(why, smallest[why]) for why, _ in Counter(explorer.left_out.values()).most_common(3)
            if why != _RAN_OUT]


def refusal(explorer: Explorer) -> str:
    """Say how the solution fails where it takes no input at all. It may have a fault of its own."""
    for why, case in left_out(explorer):
        where, versions = "", explorer.versions
        error = why.startswith("raises") and versions.run(versions.watched, case, 10**6).last.raised
        if error and error.frames:
            (file, line, _), said = error.frames[-1], clip(error.message, 200) or error.kind
            where = f" That is in {file}, line {line}: {said.rstrip('.')}."
        return (f"The solution refuses them all: {case.name} {why}.{where} Mend it, give the check "
                "inputs that it accepts, or put an example call into the docstring, after >>>."
                + f" {_GIVE_A_FILE}" * any(one.files for one in explorer.left_out))
    return ""


def loose(explorer: Explorer) -> Iterator[str]:
    """Say where an annotation allows values that the task probably rules out."""
    program, flow = explorer.subject.program, explorer.subject.flow
    inputs = [*flow.asks.values(), *flow.files.values(), flow.argv,
              *(form for _, form in _parameters(explorer.subject))]
    if any("made-up header" in one.marks for form in inputs for one in form.walk()):
        yield (f"{program.task} skips the first line of a file. Students may look for its words, "
               f'so show it in the docstring, as in: the header "id;name". {_GIVE_A_FILE}')
    for form in (one for one in inputs if "made-up characters" in one.uses):
        yield (f"What does {form.name or 'the input'} of {program.task} look like? The solution "
               "reads only some of its characters, and students may read others. Show one in the "
               'docstring, with words such as: in the form "AB-123".')
    if not program.task.rules.has_same and says(_ANY_THAT_HAS, program.text) and any(
        one.seen.last.drew and type(one.seen.last.value) is str for one in explorer.trials
    ):
        yield (f"Students' {program.task} must give each outcome about as often as yours. If any "
               "answer will do that keeps the docstring's rules, give the check a `same` function.")
    if not program.task.rules.has_same and isinstance(program.target, Function) and says(
        _ONLY_CLOSE, docstring_of(program.target)
    ) and any(isinstance(one, ast.While) for one in program.nodes) and any(
        type(one.seen.last.value) is float for one in explorer.trials
    ):
        yield (f"Students' {program.task} must match yours to nine digits. If it may stop at "
               "another guess, pass the check `same=lambda got, right: abs(got - right) < 0.01`.")
    for node, form in _parameters(explorer.subject):
        if "grid" in form.marks and not form.size and not form.examples and says(
            r"sudoku|chess|tic.?tac|checkers|connect", f"{node.name} {form.name} {program.text}"
        ):
            yield (f"Does {form.name} of {node.name} have a fixed size? Then say so in the "
                   f'docstring, as in "a 9x9 grid", or {_EXAMPLE}.')
        if any(map(_is_guessed_record, form.walk())):
            yield (f"Which items does each record in {form.name} of {node.name} have? The solution "
                   "reads only some, and students may read others. Annotate it, as in "
                   f"tuple[str, int], or {_EXAMPLE}.")
        trial = explorer.allowed.get((form, "other"))
        if trial and form.kind == "str" and isinstance(node, Function) and len(
            trial.case.steps
        ) == 1 and _is_answer(trial) and not says(r"other|else|any|unknown", program.text):
            words = listing([repr(word) for word in form.words], 6)
            yield (f"{form.name} of {node.name} is only compared with {words}, so students would "
                   f"have to match {trial.case.name}. Name all that it can be, as in "
                   f"{form.name}: Literal[{form.words[0]!r}, ...], or say in the docstring what "
                   "any other text gives.")


def _is_guessed_record(form: Form) -> bool:
    """Say whether neither the task nor the code shows all the places of a tuple or a short list."""
    places = {key for key in form.parts if isinstance(key, int)}
    return "row" in form.marks and "pieces" not in form.marks and not (
        form.size or form.examples) and (
        len(places) < 2 or len(places) <= max(places) or "from the end" in form.marks)


def _is_answer(trial: Trial) -> bool:
    """Say whether the solution did more than refuse."""
    last = trial.seen.last
    return not last.raised and not isinstance(last.value, bool) and bool(last.value) and (
        last.value != -1) and not says(r"invalid|unknown|error|\bnot?\b|\?", last.returned)


def warnings(explorer: Explorer) -> Iterator[str]:
    """Say if the task leaves open most of what its solution does."""
    if explorer.keeps_ambiguous or len(explorer.ambiguous) > 2 * len(explorer.trials):
        task = explorer.subject.program.task
        trial = min(explorer.ambiguous, key=lambda one: one.case.size)
        yield (f"Warning: on many inputs, right code may answer otherwise than {task}, as for "
               f"{trial.case.name}. Give the check a `same` function that accepts every right "
               "answer, or say in the docstring which one is wanted.")


def unread(subject: Subject) -> list[str]:
    """Name each promise about the inputs that was not understood, since cases may break it."""
    forms: dict[Definition, list[Form]] = {}
    for node, form in _parameters(subject):
        forms.setdefault(node, []).append(form)
    return [f'Warning: the cases of {node.name} may not keep to "{clip(sentence, 120)}". Read them '
            'with `autograder cases`. To be sure, say it in Python under "Preconditions:".'
            for node, some in forms.items() for sentence in unread_promises(
                prose_of(docstring_of(node)), some, subject.program.constants)]


def too_few(explorer: Explorer, chosen: list[Trial]) -> Iterator[str]:
    """Say if the cases are so few or so alike that wrong code could pass."""
    task = explorer.subject.program.task
    advice = f"Give the check more cases with add=[...], or {_EXAMPLE}."
    done = {repr(one.seen.effects) for one in chosen}
    tried = len(chosen) + len(explorer.left_out)
    if len(done) == 1 < tried and task.kind == "function" and not chosen[0].seen.last.drew:
        value = chosen[0].seen.last.value
        yield (f"{task} {'does the same' if value is None else f'returns {shown(value)}'} on every "
               f"input that was made, so code that always does that passes. {advice}")
    elif not chosen and {*explorer.left_out.values()} == {_RAN_OUT}:
        yield (f"{task} still asks for more after {MOST_ANSWERS} answers, whatever was typed. "
               "Give the check a list of inputs, or show a whole run in the docstring.")
    elif 0 < len(chosen) < _FEW and len(explorer.left_out) >= _MANY:
        yield (f"Only {len(chosen)} of the made inputs can be used for {task}, so wrong code may "
               f"pass. {advice}")
