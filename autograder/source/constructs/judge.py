"""Judges what the code must use, and what it must not. Nothing of the student's is run."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ...feedback.finding import Finding, Place
from ...feedback.names import nearest
from ...feedback.text import clip
from ...feedback.topics import Topic
from ..file import source_of
from ..style.verdict import Verdict
from .uses import OPERATORS, Use, Uses

WORDS = {
    "for": "a for loop", "while": "a while loop", "loop": "a loop", "recursion": "recursion",
    "comprehension": "a comprehension", "global": "a global statement", "import": "an import",
    "lambda": "a lambda", "slice": "a slice", "try": "try and except", "with": "a with statement",
    "[::-1]": "a backward slice such as [::-1]",
}
TOO_LARGE = Verdict(False, 0, (Finding(
    "Your code is too large or too deeply nested to be checked for what it uses.",
    hint="remove long tables, and split very long expressions.",
    topic=Topic("too_large_for_constructs", "Too large to be checked"),
),))
_MOST_PLACES = 4
_TO_USE = {
    "for": "write a for statement. A comprehension does not count as one.",
    "loop": "write a for or a while statement. A comprehension does not count as one.",
    "recursion": "solve a smaller case of the same problem by calling the function again, and "
                 "stop at a case that is small enough to answer at once.",
    "comprehension": "a comprehension looks like [n * 2 for n in numbers].",
}
# By function: the constructs under "require" and under "forbid".
Rules = Mapping[str, Mapping[str, Sequence[str]]]


def judge_constructs(files: dict[str, bytes], rules: Rules, supplied: Sequence[str]) -> Verdict:
    """Judge Python files that compile. `supplied` names the modules that the assignment gives."""
    try:
        uses = read(files, supplied)
        findings = [finding for name, rule in rules.items()
                    for finding in _breaches(name, rule, uses, files)]
    except RecursionError:
        return TOO_LARGE
    if findings:
        return Verdict(False, 0, tuple(findings))
    note = " ".join(["Your code keeps the rules.", *in_words(rules)])
    return Verdict(True, 1, (Finding(note, is_note=True),))


def read(files: dict[str, bytes], supplied: Sequence[str] = ()) -> Uses:
    """Return what the files use."""
    return Uses({name: source_of(name, data).tree for name, data in files.items()}, supplied)


def in_words(rules: Rules) -> list[str]:
    """Return the rules as sentences for students."""
    return [
        f"{_subject(name)} must {verb} {joint.join(map(_words, rule[key]))}."
        for name, rule in rules.items()
        for key, verb, joint in (("require", "use", " and "), ("forbid", "not use", " or "))
        if rule.get(key)
    ]


def _breaches(
    name: str, rule: Mapping[str, Sequence[str]], uses: Uses, files: dict[str, bytes]
) -> Iterator[Finding]:
    subject = _subject(name)
    possible, certain = uses.of(name, sure=False), uses.of(name, sure=True) or []
    if possible is None:
        near = nearest(name, uses.names())
        yield Finding(
            f"{name} was not found, so what it uses could not be checked.",
            hint=f"your code has {clip(near, 60)}. Is that {name}, spelt differently?" if near
            else "define it with exactly that name.",
            topic=Topic(f"missing:{name}", f"{name} is missing or misspelt"))
        return
    own = uses.find(name)
    for construct in dict.fromkeys(rule.get("forbid", ())):
        if found := [use for use in certain if use.construct == construct]:
            helped = any(use.inside and use.inside.name and not set(use.inside.around()) & set(own)
                         for use in found)
            yield Finding(
                f"{subject} must not use {_words(construct)}, but it does here"
                + (". The functions that it calls count too:" if helped else ":"),
                places=_places(found, files),
                topic=Topic(f"uses:{name}:{construct}", f"{subject} uses {_words(construct)}"),
                hint="the assignment asks you to solve this in another way.")
    for construct in dict.fromkeys(rule.get("require", ())):
        if not any(use.construct == construct for use in possible):
            head = [Use("", one.file, getattr(one.node, "lineno", 1), None) for one in own[:1]]
            yield Finding(
                f"{subject} must use {_words(construct)}, but it does not."
                + ("" if name == "*" else " Nor does any function of yours that it calls."),
                places=() if name == "*" else _places(head, files),
                hint=_TO_USE.get(construct, "the assignment asks you to practise this."),
                topic=Topic(f"lacks:{name}:{construct}",
                            f"{subject} does not use {_words(construct)}"))


def _places(found: list[Use], files: dict[str, bytes]) -> tuple[Place, ...]:
    """Return the lines in order. Past the first few, only the class report marks them."""
    places: list[Place] = []
    for (file, line), use in sorted({(use.file, use.line): use for use in found}.items()):
        around = use.inside.around() if use.inside else []
        function = next((scope.name for scope in around if scope.name), "")
        place = source_of(file, files[file]).place(line, function)
        places.append(place if len(places) < _MOST_PLACES else replace(place, text=""))
    return tuple(places[:100])


def _subject(name: str) -> str:
    return "Your code" if name == "*" else name


def _words(construct: str) -> str:
    if construct in OPERATORS:
        return f"the operator {construct}"
    return WORDS.get(construct, construct.removesuffix("()") + "()")
