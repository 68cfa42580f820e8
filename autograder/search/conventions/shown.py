"""The inputs that a docstring shows, and what each tells of the form of a text."""

import ast
import contextlib
import re
from collections.abc import Iterator

from ..forms import COMMAND, FIELD, NUMBER, Form
from ..task.stated import says
from ..values.phrases import outline
from .false_limits import without_false_limits

SHOWN = r"\b(?:like|such as|e\.g|for example|for instance|as in|as|(?:of|in) the form(?:at)?)\b"
_UNQUOTED = re.compile(
    r"(\b(?:like|such as|e\.g\.|for example|for instance|as in|formatted as|the form(?:at)?"
    r"|header(?: is| line| row)*)"
    r"""[,:]? )((?:\(\w+\) )?[^"'`]+?)(?=(?:[.;)?]|\)[.,;])(?: |$)"""
    r"""|,? (?:and|but|then|in|for|which|where|that|into|is"""
    r"|means|gives|becomes|returns?|prints?|with|->|=)(?: |$)|, [a-z]| \([a-z]{2}|$)")
_SUCH_AS = r"(?:like|such as|e\.g\.|for example)"
_NO_PROSE = r"\d|[a-z][A-Z]|\w[@_./:,;]\w"
_REFUSED = r"invalid|not valid|\bwrong|\braises?\b|error"
_GIVES = (r"""(?<![\w)\]])("[^"]{2,}"|'[^']{2,}'|\[[^\[\]]*\]) ?"""
          r"""(?:->|=>|→|gives|becomes|(?:should )?returns?|(?<=['"] )to(?= ['"])) ?"""
          r"""(?:["'\[({]|-?\d|True|False)""")
_PRECONDITIONS = re.compile(
    r"(?im)^[ \t]*(?:pre(?:-?conditions?)?|constraints?|requires|assumptions?):"
    r"(.*(?:\n(?![ \t]*(?:[:@]|[\w -]+:\s|(?:return|print)s?\b)).*\S.*)*)")
_NEW_LINE = r"(?<=[\d)\]])\n(?!\s*(?:and|or)\b)|\n(?=\s*[\w()]+ [<>=!])(?<!and\n)(?<!or\n)"
_AFFIXED = re.compile(r"(\D*?)-?(\d+(?:,\d{3})*(?:\.(\d+))?)( ?[^\d\s]*)")


def without_examples(docstring: str) -> str:
    """Return all but the `>>>` examples."""
    return re.sub(r">>>.*(\n.*\S.*)*", "", docstring)


def _in_one_line(docstring: str) -> str:
    return " ".join(without_examples(docstring).split())


def prose_of(docstring: str) -> str:
    """Return the words in one line, with each example in quotes and each sample line in `."""
    words: list[str] = []
    is_sample = False
    for line in _PRECONDITIONS.sub(_one_by_one, without_examples(docstring)).splitlines():
        is_prose = re.search(r"[a-z] [a-z]+ [a-z]|^\s*[-*] |\): |`|:$|[a-z]\.$", line)
        is_sample = not is_prose and (is_sample or line.startswith(" "))
        words.append(f"`{line.strip()}`" if is_sample and line.strip() else line)
        is_sample |= line.endswith(":")
    return without_false_limits(_UNQUOTED.sub(_in_quotes, " ".join(" ".join(words).split())))


def _one_by_one(found: re.Match[str]) -> str:
    """Make a sentence of each entry under a heading such as "Preconditions:"."""
    entries = re.split(rf"(?:^|\n)\s*[-*] |\.\s|{_NEW_LINE}", found[1])
    return ". " + " ".join(f"Precondition: {' '.join(one.split()).rstrip('.')}."
                           for one in entries if one.strip())


def _in_quotes(found: re.Match[str]) -> str:
    sentence = found.string[:found.start()].rpartition(". ")[2]
    examples = re.split(",? or ", found[2])
    if len({outline(one) for one in examples[0].split(", ")}) == 1:
        examples[:1] = examples[0].split(", ")
    if says(_REFUSED, sentence) or not all(re.search(_NO_PROSE, one) for one in examples) or (
        re.match(r"(an?|the|if|when|for|in|with) \S+ [a-z]{2}", found[2])
    ):
        return found[0]
    return found[1] + " or ".join(f'"{one}"' for one in examples)


def quoted_in(text: str) -> list[str]:
    """Return the short texts that stand in quotes."""
    return [one[1] for one in re.findall(r"""(?<!\w)(["'`])([^"'`]{1,60})\1""", text)]


def shown_in(prompt: str) -> list[str]:
    """Return the example that a prompt gives, as in "Note, such as C4: "."""
    found = re.search(rf'{_SUCH_AS}[,:]? (".*)', prose_of(prompt.rstrip(" :?>)")))
    return [one for one in quoted_in(found[1]) if says("[0-9]", one)] if found else []


def collections_in(docstring: str) -> Iterator[object]:
    """Yield each list or dictionary that prose gives as an example of an input."""
    for sentence in re.split(r"\.\s", _in_one_line(docstring)):
        found = re.search(rf"{_SUCH_AS}[,:]? `?(\[.*\]|\{{.*\}})", sentence)
        if found and not says(r"\b(returns?|gives?|results?|prints?)\b", sentence):
            with contextlib.suppress(ValueError, SyntaxError, TypeError):
                yield ast.literal_eval(found[1])


def calls_in(docstring: str, name: str) -> Iterator[str]:
    """Yield each call on plain values that prose shows, as in "double(3) returns 6"."""
    text = _in_one_line(docstring)
    for start in re.finditer(rf"(?<![\w.]){re.escape(name)}\((?!\))", text):
        for end in (at + 1 for at in range(start.end(), len(text)) if text[at] == ")"):
            with contextlib.suppress(SyntaxError):
                call = ast.parse(text[start.start():end], mode="eval").body
                sentence = text[:start.start()].rpartition(". ")[2] + text[end:].partition(". ")[0]
                if is_on_values(call) and not says(f"{_REFUSED}|undefined|not allowed", sentence):
                    yield ast.unparse(call)
                break


def arguments_in(docstring: str) -> Iterator[str]:
    """Yield each input that prose shows with its answer, as in `"1,200" gives 1200`."""
    text = _in_one_line(docstring)
    for found in re.finditer(_GIVES, text):
        before = text[:found.start()].rpartition(". ")[2]
        with contextlib.suppress(ValueError, SyntaxError, TypeError):
            if not says(rf"{_REFUSED}|\b(return|replace|map|chang|each|every|where)",
                        re.split(SHOWN, before)[-1]):
                yield repr(ast.literal_eval(found[1]))


def is_on_values(call: ast.expr) -> bool:
    """Say whether a call needs no variable."""
    return sum(isinstance(one, ast.Name) for one in ast.walk(call)) == 1 and not any(
        getattr(one, "value", None) is ... for one in ast.walk(call))


def typed_at(prompt: str, docstring: str) -> list[str]:
    """Return what a sample run types at a prompt, but for what is asked for again at once."""
    lines = [line.strip() for line in docstring.splitlines()]
    start = prompt.strip()
    return [line.removeprefix(start).strip() for line, after in zip(lines, [*lines[1:], ""])
            if start and line.startswith(start) and line != start and not after.startswith(start)]


def fits(form: Form, example: str) -> bool:
    """Say whether the solution could read an example as this form."""
    if form.readings:
        return any(_fits_pieces(pieces, example) for pieces in form.readings)
    found = _AFFIXED.fullmatch(example.strip())
    return NUMBER not in form.parts or bool(found) and (
        any(form.affixes) or "sliced" in form.marks or says(r"^\s*-?[\d.]+\s*$", example))


def follow_examples(form: Form, shown: list[str], text: str) -> bool:
    """Take a line's form, and the header above it, from the first of these texts that fit."""
    shown = [one for one in shown if not _is_usage(one, form)]
    for pieces in form.readings:
        if pieces.commands:
            _follow_commands(pieces, shown)
            continue
        titles = {word for one in pieces.walk() if "skipped" in one.marks for word in one.words}
        for one in shown:
            found = pieces.split(one)
            if pieces.kind == "dict" and not pieces.header and {*pieces.columns} <= {*found}:
                pieces.header = one
                pieces.parts = {(FIELD, name): pieces.parts.get((FIELD, name)) or Form(name, "str")
                                for name in found}
            elif titles & {*found} or says(rf"header( (is|line|row))*\W+{re.escape(one)}", text):
                pieces.header = pieces.header or one
            elif not pieces.examples and _fits_pieces(pieces, one):
                _follow_pieces(pieces, one)
                if titles or says("header", text):  # then it is a table, with fixed columns
                    pieces.size = len(found)
    return any(pieces.examples for pieces in form.readings)


def _is_usage(text: str, form: Form) -> bool:
    """Say whether it only names what to type after a command, as "add NAME" does."""
    first, *rest = text.split() or [""]
    return any(first in one.parts.get(0, Form()).words for one in form.readings) and any(
        _is_placeholder(one, one * first.islower()) for one in rest)


def _is_placeholder(word: str, name: str) -> bool:
    """Say whether a word only names what goes there: in brackets, or as `name` in capitals."""
    return bool(re.fullmatch(r"<.*|\[\D.*", word) or word == name.upper()
                and re.fullmatch("[A-Z_]+", word))


def _follow_commands(pieces: Form, shown: list[str]) -> None:
    """Each command has its own words, so an example tells only of its own."""
    for word, *rest in filter(None, map(pieces.split, shown)):
        for at, text in enumerate(rest, 1):
            part = pieces.parts.get((COMMAND, word, at)) or pieces.piece(at)
            if word in pieces.commands and part and fits(part, text):
                part.examples.append(text)


def follow_number(form: Form) -> None:
    """Write a number as the examples do, such as "$7.50", or with the signs that the code drops."""
    if found := next(filter(None, map(_AFFIXED.fullmatch, form.examples)), None):
        form.parts[NUMBER].learn((float if found[3] else int)(found[2].replace(",", "")))
        if found[1] or found[4]:
            form.affixes, form.decimals = [found[1], found[4]], len(found[3] or "")
    if any(form.affixes):
        form.parts[NUMBER].marks.add("unsigned")


def _parts(pieces: Form, example: str) -> Iterator[tuple[int, Form | None, str]]:
    columns = list(pieces.parts.values())
    for at, text in enumerate(found := pieces.split(example)):
        yield at, columns[at] if pieces.kind == "dict" else pieces.piece(at, len(found)), text


def _fits_pieces(pieces: Form, example: str) -> bool:
    count = len(pieces.split(example))
    size = len(pieces.parts) if pieces.kind == "dict" else pieces.size
    return (pieces.kind == "list" or bool(pieces.header) and example != pieces.header) and (
        count >= max(2, pieces.least) and size in (0, count)
    ) and all(fits(part or Form(), text) for _, part, text in _parts(pieces, example))


def _follow_pieces(pieces: Form, example: str) -> None:
    """Let each piece be like an example's. One that the solution never reads stays as it is."""
    sign = pieces.detail
    if sign in (",", ";") and "csv" not in pieces.marks and example.count(f"{sign} ") == (
        example.count(sign)
    ):
        pieces.detail += " "  # students may split at both
    pieces.examples.append(pieces.split(example))
    for at, part, text in _parts(pieces, example):
        if text[1:] and _is_placeholder(text, part.name if part else "") and text[0] != "[":
            continue
        part = part or pieces.parts.setdefault(at, Form(kind="one of", words=[text]))
        for inner in part.readings:
            if _fits_pieces(inner, text):
                _follow_pieces(inner, text)
        if text and not part.readings:
            part.examples.append(text)
