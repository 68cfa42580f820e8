"""Makes strings that chance seldom does: those that a solution searches, splits or just accepts."""

import ast
import random
import re
from collections.abc import Callable, Iterable, Iterator

from .annotated import constants_of, nodes_of
from .calling import Input, Result
from .values import Arguments

Answered = tuple[Input, Result]
Ask = Callable[[Iterable[Arguments]], list[Answered]]
_MOST_PHRASES, _MOST_ACCEPTED, _MOST_REJECTED = 40, 25, 75
_BRACKETS, _MOST_NESTINGS, _MOST_BRACKETED = ("()", "[]", "{}", "<>"), 20, 90
_ROUNDS, _PARENTS, _EDITS = 4, 8, 160
_LONGEST = 20
# int() reads "07" and " 7", so a solution may accept these without meaning to.
_LOOSE_NUMBER = re.compile(r"(?<![0-9])0[0-9]|[0-9] | [0-9]")
_SEARCHES = set("count find rfind index rindex replace startswith endswith removeprefix split "
                "removesuffix rsplit partition rpartition search match fullmatch findall finditer "
                "sub compile".split())
_PHRASES = ("{0}", "{1}", "{2}", "{0} {0}", "{0} {0} {0}", "a{0}", "{0}a", "a{0}a", "{0}{0}",
            "a {0} b", "a b {0}", "{2}, you", "{0}, {0}.", "a {1}? {0}!", "{0}... {0}a {0}")


def harder_texts(
    source: bytes, name: str, places: list[int], answered: list[Answered], ask: Ask
) -> list[Answered]:
    """Return more inputs, with their answers. `places` are those of the string arguments."""
    numbers = [str(one + step) for one in constants_of(source, name) if type(one) is int
               for step in (0, -1, 1)]
    # The other arguments come from a larger input, where they are seldom a special case.
    base = answered[len(answered) * 3 // 4][0].arguments if answered else ()
    if not places or len(base) <= places[0]:  # if all were refused, the form is not ours to guess
        return []
    phrases = _phrases(_sought(source, name), numbers)
    found = ask(_with(base, places[0], text) for text in phrases)[:_MOST_PHRASES]
    found += ask(_with(base, places[0], text) for text in _bracketed(source, name))
    return found + _borderline(places, numbers, answered + found, ask)


def _sought(source: bytes, name: str) -> list[str]:
    """Return the words and separators that the solution looks for inside a string."""
    found = []
    for node in nodes_of(source, name):
        match node:
            case ast.Compare(ast.Constant(str(text)), [ast.In() | ast.NotIn()]):
                found.append(text)
            case ast.Call(ast.Attribute(owner, method), [ast.Constant(str(text)), *_]) if (
                method in _SEARCHES
            ):
                is_pattern = isinstance(owner, ast.Name) and owner.id == "re"
                found += _literal_parts(text) if is_pattern else [text]
    return [text for text in dict.fromkeys(found) if text.strip() and len(text) <= 12][:3]


def _literal_parts(pattern: str) -> list[str]:
    plain = re.sub(r"\\[A-Za-z]|(?<!\\)(\[.*?\]|\{.*?\}|\(\?(P<\w+>|<?[:=!]|\w+\)))", " ", pattern)
    return [part.lstrip("\\") for part in re.findall(r"[A-Za-z]+|\\[^\w\s]|[-,:;/@]", plain)]


def _phrases(sought: list[str], numbers: list[str]) -> list[str]:
    """Return each word in several settings and each separator between fields, in turn."""
    each = [
        [phrase.format(text, text.upper(), text.capitalize()) for phrase in _PHRASES]
        if any(map(str.isalnum, text)) else
        [text.join(fields[:count]) for fields in (["1", "2", "3", "4", "5"], list("abcde"),
                                                  ["12", "30", "45", "10", "20"])
         for count in range(2, 6)] + [text.join([number] * 2) for number in numbers[:3]]
        for text in sought]
    return [text for turn in range(len(_PHRASES)) for some in each for text in some[turn:turn + 1]]


def _bracketed(source: bytes, name: str) -> list[str]:
    """If the solution names brackets, return nestings of them, each also with two swapped."""
    named = "".join(node.value for node in nodes_of(source, name) if isinstance(node, ast.Constant)
                    and isinstance(node.value, str) and not node.value.strip("".join(_BRACKETS)))
    pairs = [pair for pair in _BRACKETS if set(pair) & set(named)]
    texts, found = [""], []
    for _ in range(3):
        texts = list(dict.fromkeys(text[:at] + pair + text[at:] for text in texts
                                   for pair in pairs for at in range(len(text) + 1)))
        texts = texts[::len(texts) // _MOST_NESTINGS + 1]
        found += [text[:at] + text[at:at + 2][::-1] + text[at + 2:]
                  for text in texts for at in range(len(text))]
    return list(dict.fromkeys(found))[:_MOST_BRACKETED]


def _borderline(
    places: list[int], numbers: list[str], answered: list[Answered], ask: Ask
) -> list[Answered]:
    """If the answer is True or False, return inputs with the rarer one, and those an edit away."""
    verdicts = [result.value for _, result in answered]
    if not all(type(one) is bool for one in verdicts) or len(set(verdicts)) < 2:
        return []
    rare = verdicts.count(True) <= verdicts.count(False)
    chance = random.Random(0).random  # the one method that Python promises to keep
    seen = {repr(given.arguments) for given, _ in answered}
    parents = [pair for pair in answered if pair[1].value is rare]
    found: list[Answered] = []
    for _ in range(_ROUNDS):
        rows = [given.arguments for given, _ in _unlike(parents, places, chance)[:_PARENTS]]
        edited = {repr(row): row for row in (
            _with(one, at, text) for one in rows for at in places if at < len(one)
            for text in _edits(one[at], numbers))}
        fresh = sorted((key for key in edited if key not in seen), key=lambda _: chance())[:_EDITS]
        seen.update(fresh)
        found += [(given, result) for given, result in ask(edited[key] for key in fresh)
                  if not (result.value and _LOOSE_NUMBER.search(_text(given, places)))]
        parents = [pair for pair in found if pair[1].value is rare] or parents
    return [pair for verdict, most in ((rare, _MOST_ACCEPTED), (not rare, _MOST_REJECTED))
            for pair in _unlike([one for one in found if one[1].value is verdict], places,
                                chance)[:most]]


def _edits(text: str, numbers: list[str]) -> Iterator[str]:
    """Yield the strings that differ by one character, or by one number."""
    if len(text) > _LONGEST:
        return
    letter = "A" if text.isupper() else "a"
    for at in range(len(text) + 1):
        yield text[:at] + text[at + 1:]
        for new in (letter, "0", "1", "!", *" " * (0 < at < len(text) - 1)):
            yield text[:at] + new + text[at:]
            yield text[:at] + new + text[at + 1:]
    for found in re.finditer("[0-9]+", text):
        yield from (text[:found.start()] + number + text[found.end():] for number in numbers[:12])


def _unlike(
    pairs: list[Answered], places: list[int], chance: Callable[[], float]
) -> list[Answered]:
    """Put in front one input for each way through the solution, and then one for each pattern."""
    turns: dict[object, int] = {}

    def turn(key: object) -> int:
        turns[key] = turns.get(key, -1) + 1
        return turns[key]

    def pattern(given: Input) -> str:
        return re.sub("[1-9][0-9]?", "1", re.sub("[A-Za-z]+", "a", _text(given, places)))

    mixed = sorted(pairs, key=lambda _: chance())
    mixed.sort(key=lambda pair: turn(pattern(pair[0])))
    return sorted(mixed, key=lambda pair: turn(pair[1].called.path))


def _text(given: Input, places: list[int]) -> str:
    return "|".join(given.arguments[at] for at in places if at < len(given.arguments))


def _with(arguments: Arguments, at: int, text: str) -> Arguments:
    return (*arguments[:at], text, *arguments[at + 1:])
