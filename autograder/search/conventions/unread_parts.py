"""The parts of a text that the solution never reads. Students may, so they must be true to life."""

import re

from ..forms import FIELD, ITEM, NUMBER, NUMBERS, Form
from ..task.stated import NAMES_A_TEXT, says
from .number_conventions import is_a_number

_LISTED = (r"(?i)\b(?:(?:line|row|record|entry|string|text|NAME)s?(?: of the file| in the file)?"
           r" (?:has|have|holds?|contains?|consists? of|gives?|lists?|is|are)(?! (?:\w+ ){0,4}OWN)"
           r"|OWN):? ([^.;:]*)").replace(
    "OWN", r"(?:(?:columns|fields|keys)(?: are)?|(?:tuples?|lists?) (?:of|with|holding)(?= an? ))")
_A_TUPLE = r"(?<![\w\]])\((\w+(?: \w+)?(?:, \w+(?: \w+)?)+)\)"
_HOW_SEPARATED = (r"(?i),? (?:all |each )?(?:separated|delimited|divided|split|joined|with"
                  r"|in (?:this|that))\b.*")
_NO_FIELD = (r"\b(some|several|any|many|more|each|every|or|of them|rest|list of|optional\w*|two"
             r"|three|four|five|\d+|returns?|prints?|that|which|is|are)\b")
_AMOUNTS = r"(^|_)(salary|balance|rate|points|goals|marks?|credits?|gpa|population|id|number)$"
_PLACES = r"^([a-z]\d?|row|col|column|start|end|index|value|low|high)$"
_MAY_LACK = (r"comment|optional|\bif (there|any|it)\b|\b(before|up to) (the|its) first\b"
             r"|\b(returned|return it) (whole|unchanged)")
_MOMENTS = {"date": "%Y-%m-%d", "time": "%H:%M"}
_LAYOUTS = (  # what a text must be called, the places at which it may be cut, and its pattern
    ("date|birth|dob|day", {(0, 4), (5, 7), (8, 10), (8, None), (-2, None)}, "%Y-%m-%d"),
    ("time|clock", {(0, 2), (3, 5), (3, None), (-2, None)}, "%H:%M"),
    ("time|clock", {(0, 2), (3, 5), (6, 8), (6, None)}, "%H:%M:%S"))
_SIGNS = {r"\$|dollar sign": "$", "%|percent": "%", "£|pound sign": "£", "€|euro sign": "€",
          "colon": ":", "slash": "/", "hyphen|dash": "-", "#|hash": "#"}


def name_the_fields(record: Form, text: str) -> None:
    """Give a line, a tuple or a dict all the fields that the task lists, as in name,age,town."""
    if record.detail == "\n" or record.examples or record.commands or record.header or (
        record.period or ITEM in record.parts or record.size and "pieces" in record.marks
        or any("the rest" in one.marks for one in record.parts.values())
    ):
        return
    for names in _listed((record.whole or record).name, record.detail.strip(), text):
        if record.columns and {*record.columns} < {*names}:
            record.parts = {(FIELD, name): record.parts.get((FIELD, name)) or _field(record, name)
                            for name in names}
            record.header = record.detail.join(names) * ("pieces" in record.marks)
        elif record.kind != "dict" and _may_be(record, names):
            was_sized, record.size = record.size, len(names)
            record.marks |= {"row"} if "pieces" not in record.marks else set()
            for at, name in enumerate(names):
                if not (part := record.piece(at, len(names))):
                    record.parts[at] = _field(record, name)
                elif "pieces" not in record.marks and not (was_sized and part.name[1:]):
                    part.name = name
        else:
            continue
        return


def _may_be(record: Form, names: list[str]) -> bool:
    """Say whether these fields agree with what the code reads."""
    parts = [record.piece(at, len(names)) for at in range(len(names))]
    return max(2, record.least) <= len(names) == (record.size or len(names)) and not any(
        part and part.as_read.kind in NUMBERS and says(NAMES_A_TEXT, name) and "num" not in name
        for part, name in zip(parts, names))


def _listed(name: str, sign: str, text: str) -> list[list[str]]:
    """Return the names in each list of fields, whether it is a line, a literal or prose."""
    field = r"<?[A-Za-z][A-Za-z_]*>?"
    found = [re.findall(r"\w+", one) for one in re.findall(
        rf"{field}(?:{re.escape(sign)}{field})+(?!\S*\w)", text) if sign]
    found += [one[1].replace(" ", "_").split(",_") for one in re.finditer(_A_TUPLE, text)
              if not sign and not says(r"\b(returns?|gives?)( \w+){0,4}:? $", text[:one.start()])]
    found += [re.findall(r"""["'](\w+)["']:""", one) for one in re.findall(r"\{[^{}]*\}", text)]
    for sentence in re.findall(_LISTED.replace("NAME", re.escape(name or "line")), text):
        names = re.split(r",? (?:and|followed by) |, ", re.sub(_HOW_SEPARATED, "", sentence))
        if not any(says(_NO_FIELD, one) or one.count(" ") > 5 for one in names):
            found.append([re.sub(r" (of|in|as|for) .*| ?\(.*", "", one.strip(" \"'`")).rpartition(
                " ")[2] for one in names])
    return found


def _field(record: Form, name: str) -> Form:
    """Return the form of a field that only its name tells of."""
    part = Form(name := name.lower(), "str", record.depth + 1, whole=record, marks={"annotated"})
    is_number = is_a_number(name) or says(_AMOUNTS, name)
    if pattern := _MOMENTS.get(name.rpartition("_")[2]):
        part.patterns = [pattern]
        part.marks.add("time")
    elif is_number and "pieces" in record.marks:
        part.part(NUMBER, "int").marks |= {"annotated", "unsigned"}
    elif is_number or "pieces" not in record.marks and says(_PLACES, name):
        part.kind = "int"
    return part


def cut_once(pieces: Form, text: str) -> None:
    """Let a text have the sign of which the code only wants what comes before."""
    if [*pieces.parts] == [0] and pieces.detail.strip() and not (
        pieces.size or pieces.examples or pieces.commands or pieces.lengths
    ):
        if says(_MAY_LACK, text) and not pieces.parts[0].parts:
            pieces.parts = {ITEM: pieces.parts[0]}
        else:
            pieces.size = 2


def fill_the_columns(form: Form, about: str) -> None:
    """Find what stands between the places that the code reads, if the task tells."""
    cuts, told = {*form.slices}, f"{form.plain_name} {form.prompt} {about}"
    if form.examples or form.patterns or not (unread := _unread(form)):
        return
    signs = [sign for words, sign in _SIGNS.items() if says(words, told)]
    layout = next((pattern for name, places, pattern in _LAYOUTS if cuts <= places
                   and cuts - {(-2, None)} and says(name, told)), "")
    if layout:
        form.patterns = [re.sub("[-:]", signs[0], layout) if len(signs) == 1 else layout]
        form.marks.add("time")
    elif unread == 1 == len(signs):
        form.filler = signs[0]
    else:
        form.filler = ""


def width_of(form: Form) -> int:
    """Return the least length of a text that has all the places which the code reads."""
    return max([form.size, *(end if end and end > 0 else abs(start) + 2 * (
        "character" not in part.marks) for (start, end), part in form.slices.items())])


def _unread(form: Form) -> int:
    """Return the longest run of characters that the code passes over."""
    if "iterated" in form.marks or form.lengths[1:]:
        return 0
    signs = ["?"] * max([width_of(form), *form.lengths])
    for start, end in form.slices:
        signs[start:end] = " " * len(signs[start:end])
    return max(map(len, "".join(signs).split()), default=0)
