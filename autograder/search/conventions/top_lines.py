"""The first lines of a file, where they are unlike the rest: a title, or how many lines follow."""

from ..forms import ITEM, NUMBER, PIECES, TOP, Form
from ..task.stated import says

_COUNTS = r"^[nmrc]$|count|^num|size|rows|col|height|width"


def settle_top_lines(form: Form) -> None:
    """Tell them from the file's other lines, and let each count be true."""
    lines = form.parts.get(PIECES, Form())
    for whole in (form, lines):  # a line of titles is made from the columns
        whole.parts = {key: one for key, one in whole.parts.items() if "titles" not in one.marks}
    if 0 in lines.parts and (ITEM in lines.parts or lines.period) and (
        "from the second" in lines.marks or "end of a range" in lines.parts[0].uses
    ):
        for at in sorted(key for key in lines.parts if isinstance(key, int)):
            form.parts[TOP, at] = lines.parts.pop(at)
        lines.least = 0
        lines.marks.discard("headed")
    if len(form.tops) == 1:
        [(key, top)] = [pair for pair in form.parts.items() if pair[1] in form.tops]
        # It is a header with a title for each column, or else the code may read many such lines.
        if PIECES not in form.parts and "read" not in form.marks or top.readings and not (
            _numbers(top)
        ):
            lines = form.part(PIECES, "list")
            lines.parts.setdefault(ITEM, form.parts.pop(key))
            lines.detail, lines.least = "\n", 1
            lines.marks |= {"pieces"}
            for row in lines.parts[ITEM].readings:
                row.marks.add("row of a grid")
    counts = [one for top in form.tops for one in _numbers(top)
              if "count" in one.marks or says(_COUNTS, one.name)]
    for count, counted in zip(counts, [lines, *lines.parts.get(ITEM, Form()).readings[:1]]):
        count.marks.add("index")  # and so it is small
        counted.counted_by = count


def _numbers(line: Form) -> list[Form]:
    return [one.parts[NUMBER] for one in line.walk() if NUMBER in one.parts]
