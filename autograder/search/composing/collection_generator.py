"""Makes lists, records, grids and dictionaries, also in orders that chance seldom gives."""

import contextlib
from collections.abc import Sized
from typing import Any

from ..forms import BLANK, COLLECTIONS, FIELD, ITEM, KEY, NUMBER, NUMBERS, Form
from ..task.stated import says
from ..values.classics import IN_THEIR_ORDER, LISTS
from ..values.graphs import EDGES, graph
from ..values.moments import are_in_order
from ..values.near_grids import fallen, swapped
from ..values.phrases import without_ties
from ..values.text_grids import text_grid
from .games import position
from .generator import Unfit
from .number_generator import NumberGenerator

_LONGEST, _LONGEST_LIMIT = 40, 130  # items. It takes a limit in the code to get past the first
_UNREAD = "unread"  # the key of the pieces that the code never looks at


def _put_ends_in_order(form: Form, record: Any) -> None:
    """Let a record's start come before its end."""
    for start, end in form.ends:
        with contextlib.suppress(LookupError, TypeError):  # it is odd
            if not are_in_order(record[start], record[end], False):
                record[start], record[end] = record[end], record[start]
            if not are_in_order(record[start], record[end], "lasts" in form.marks):
                if not isinstance(record[end], int | float):
                    raise Unfit
                record[end] += 1


def _apart(record: Form, found: list[Any]) -> list[Any]:
    """Return records whose spans do not overlap. Meetings may touch."""
    (start, end), kept = record.ends[0], list[Any]()
    points = sorted(one[place] for one in found for place in (start, end))
    spans = dict(zip(sorted(range(len(found)), key=lambda at: found[at][start]),
                     zip(points[::2], points[1::2])))
    for at, one in enumerate(found):
        first, last = spans[at]
        if first < last and ("lasts" in record.marks or points.count(first) == 1):
            new = dict(one if isinstance(one, dict) else enumerate(one)) | {start: first, end: last}
            kept.append(new if isinstance(one, dict) else type(one)(new.values()))
    return kept


class CollectionGenerator(NumberGenerator):
    """Their items come from `value`."""

    def collection(self, form: Form) -> Any:
        if form.kind == "dict":
            return graph(form, self.tape, self.value) if "graph" in form.marks else (
                self._dictionary(form))
        try:
            found = self.board(form) or (text_grid(form, self.tape) if "text grid" in form.marks
                                         else COLLECTIONS[form.kind](self._items(form)))
        except TypeError:  # a list in a set
            raise Unfit from None
        if form.marks & {"grid", "text grid"} or form.signs and form.size == 3:
            self.tape.made[form, "grid"] = [found]
        return found

    def board(self, form: Form) -> Any:
        """Return a position of tic-tac-toe in the shape that the code takes, or its next row."""
        if not form.signs:
            return None
        tape, row = self.tape, form.parts.get(ITEM, Form())
        left = tape.made.setdefault("squares", [])
        if not left:
            is_legal = not tape.is_odd(form, "illegal", 0.3)
            left += [form.signs[one][at] for at, one in enumerate(tape.draw(
                (form, "position", is_legal), lambda: position(self._chance, is_legal)))]
        taken = [left.pop(0) for _ in range(form.size if form.kind == "str" else 9)]
        if tape.is_odd(form, "malformed"):
            return None
        if form.kind == "str":
            return "".join(taken)
        if form.size == 3:
            taken = ["".join(taken[at:at + 3]) if row.kind == "str"
                     else COLLECTIONS[row.kind](taken[at:at + 3]) for at in (0, 3, 6)]
        return COLLECTIONS[form.kind](taken)

    def _partner(self, form: Form) -> Any:
        source, depth = form.as_long_as or (form, -1)
        other = self.latest.get(source) if depth >= 0 else None
        return other[0] if other and depth else other

    def matching_length(self, form: Form) -> int | None:
        """Mostly return the length of the value that this one should be as long as."""
        other = self._partner(form)
        return len(other) if isinstance(other, Sized) and self._chance(0.9) else None

    def length(self, form: Form, usual: int) -> int:
        """Return how many items a collection has."""
        tape, chance = self.tape, self._chance
        counts = tape.made.get(form.counted_by, [])
        if counts and not 0 < counts[-1] <= _LONGEST:
            raise Unfit
        counts = tape.made.get((form, len), []) if "one length" in form.marks else counts
        if counts or form.size:
            size = int(counts[-1]) if counts else form.size
            return size + (tape.pick((form, "by"), (-1, 1)) if tape.is_odd(form, "size") else 0)
        least = max(form.least, "pieces" in form.marks and "file" not in form.marks)
        edges = [one + step for one in form.lengths for step in (-1, 0, 1)]
        length = tape.draw((form, "length"), lambda: (
            wanted if (wanted := self.matching_length(form)) is not None else
            0 if least and tape.wants(form, "empty") else
            chance.between(*EDGES) if tape.is_full and "edges" in form.marks else
            max(least, chance.pick(edges)) if edges and chance(0.4) else
            max(least, chance.between(not chance(0.25 if tape.small else 0.04), usual))))
        if not 0 <= length <= max([_LONGEST, usual, *(
            one for one in edges if one <= _LONGEST_LIMIT
        )]):
            raise Unfit
        tape.oddities += [(form, "empty")] * (length < least)
        tape.made.setdefault((form, len), []).append(length)
        return int(length)

    def _items(self, form: Form, length: int | None = None) -> list[Any]:
        tape, item = self.tape, form.parts.get(ITEM)
        places = [key for key in form.parts if isinstance(key, int)]
        if "row" in form.marks or "pieces" in form.marks:
            text = Form(kind="str" if "pieces" in form.marks else "int", low=0, marks={"filled"})
            count = max([form.size, form.least * bool(form.tail), *(at + 1 for at in places)])
            if form.period:
                count = form.least % form.period + form.period * self.length(form, tape.longest)
            elif item and not form.size and "row" not in form.marks or not count:
                count = self.length(form, tape.longest + count)
                if "row of a grid" in form.marks:
                    [count] = tape.made.setdefault((form, "width"), [count])
            elif tape.is_odd(form, "size"):
                count += tape.pick((form, "by"), (-1, 1))
            other = item or form.parts.setdefault(_UNREAD, text)
            found = [self.value(other if item and self._lacks_option(form, at)
                                else form.piece(at, count) or other) for at in range(count)]
            if item and form.examples and count > 2 and tape.sometimes((form, "example"), 0.5):
                # Chance seldom makes a long line that is in order, or that is only just not.
                example = tape.pick((form, "which"), form.examples)
                kept = count if count > len(example) else tape.pick((form, "new"), range(count))
                found = [*(one if at == kept else example[at] for at, one in enumerate(
                    found[:len(example)])), *found[len(example):]]
            found = self._marked(form, found) if form.key else found
            _put_ends_in_order(form, found)
            if "sorted" in form.marks and item and not places and not item.readings and (
                form.detail == "\n" or NUMBER in item.parts
            ):
                with contextlib.suppress(ValueError):
                    found.sort(key=float if NUMBER in item.parts else str)
            names = [one for at, one in enumerate(found) if "two sides" in form.marks
                     and "key" in form.parts.get(at, form).marks]
            tape.oddities += [(form, "breach")] * (len({*names}) < len(names))
            return found
        assert item
        if "grid" in form.marks and form.size and length is None and (
            form.examples or "sparse" in form.marks and tape.sometimes((form, "sparse"), 0.7)
        ):
            grid = self._edited_grid(form, item)
            return fallen(grid) if "falls" in form.marks else grid
        count = self.length(form, max(2, tape.longest >> form.depth)) if length is None else length
        if "triangle" in form.marks:
            return [self._items(item, at + 1) for at in range(max(1, min(count, 5)))]
        if "grid" in form.marks and not item.size and item.kind in COLLECTIONS:
            item.least = max(1, item.least)
            width = count if "square" in form.marks else self.length(item, min(4, tape.longest))
            if not count:
                tape.oddities.append((form, "empty"))
            rows = [self._items(item, width) for _ in range(count)]
            cell = item.parts.get(ITEM, form)
            if count == width > 2 and cell.kind in NUMBERS and not cell.words and cell.high is None:
                rows = self._regular(form, cell, rows)
            return list(map(COLLECTIONS[item.kind], rows))
        found = [self._nested(form, item, 0) for _ in range(count)]
        if form.key and (form.size or tape.sometimes((form, "like its key"), 0.5)):
            found = self._marked(form, found + [self.value(item) for _ in form.key[count:]])
            is_mixed = item.kind == "int" and not item.words and tape.sometimes((form, "mix"), 0.6)
            return self._shuffled(form, found) if is_mixed else found
        if "falls" in form.marks:
            return fallen(found)
        if "rankings" in form.marks and found:
            names = [*dict.fromkeys(one for ballot in found for one in ballot)][:4]
            return [sorted(names, key=lambda _: tape.pick((form, "rank"), range(9))) for _ in found]
        if any(one in item.strangers for one in found):
            return found  # these have no order
        if item.kind in (*NUMBERS, "str") and length is None and not (
            form.size or "one length" in form.marks
        ):
            found = self._arranged(form, item, found)
        if "classic" in form.marks:
            found = LISTS[form.detail](found)
            return found if form.detail in IN_THEIR_ORDER else self._shuffled(form, found)
        if "distinct" in form.marks:
            found += [self.value(item) for _ in range(2 * form.size)]  # to take their places
            found = [one for at, one in enumerate(found) if one not in found[:at]][:count]
            if form.size and len(found) < count:
                raise Unfit
        if "shares" in form.marks and item.kind == "float":
            cuts = sorted(tape.pick((form, "cut"), range(21)) for _ in range(count - 1))
            tape.oddities += [(form, "empty")] * (not found)
            found = [(end - start) / 20 for start, end in zip([0, *cuts], [*cuts, 20])][:count]
        with contextlib.suppress(LookupError, TypeError):  # a record is odd
            found = _apart(item, found) if "apart" in form.marks else found
        return self.in_order(form, found)

    def _shuffled(self, form: Form, left: list[Any]) -> list[Any]:
        return [left.pop(self.tape.pick((form, "place"), range(len(left)))) for _ in left[:]]

    def is_right(self, form: Form) -> bool:
        """Choose whether an answer to a quiz is the right one. By chance, nobody passes."""
        share = (1, 0.9, 0.75, 0.6, 0, 0)[self.tape.style // 7 % 6]
        return self.tape.sometimes((form, "right"), share)

    def _marked(self, form: Form, found: list[Any]) -> list[Any]:
        return [right if self.is_right(form) else one for one, right in zip(found, form.key)]

    def _lacks_option(self, form: Form, at: int) -> bool:
        """Choose whether a place that may hold an option, such as -v, holds a plain item."""
        words = form.parts.get(at, form).words
        return any(says("^--?[a-z]", str(one)) for one in words) and (
            self.tape.sometimes((form, "no option"), 0.5))

    def _arranged(self, form: Form, item: Form, found: list[Any]) -> list[Any]:
        """Now and then give a list a property that chance seldom does, or nearly give it."""
        tape, earlier = self.tape, self.tape.made.setdefault((list, item.kind, item.low), [])
        way = tape.pick((form, "order"), ("",) * 10 + ("up", "up", "down", "mirror", "steps")
                        + ("alike",) * 4 * bool(earlier and "closed" not in item.marks))
        if "frequencies" in form.marks and tape.sometimes((form, "no ties"), 0.3):
            ranks = [*dict.fromkeys(found)]
            order = tape.draw((form, "ranks"), lambda: (*without_ties(range(len(ranks)), tape),))
            found = [ranks[at] for at in order if at < len(ranks)]
        spare = found[-1:]
        if way in ("up", "down"):
            found.sort(reverse=way == "down")
        elif way == "steps":
            found = self._evenly_spaced(item, found)
        elif way:
            found = found[:4] + found[:4][::-1] if way == "mirror" else earlier[-1][::tape.pick(
                (form, "direction"), (1, -1))]
        if way and found and spare and tape.sometimes((form, "nearly"), 0.5):
            places = [*range(len(found)), *[len(found) // 2] * 2]
            found[tape.pick((form, "place"), places)] = spare[0]
        earlier.append(found)
        return found

    def _evenly_spaced(self, item: Form, found: list[Any]) -> list[Any]:
        if item.kind != "int" or not found[2:] or "closed" in item.marks:
            return found
        low, high = self._bounds(item)
        spaced = [found[0] + at * (found[1] - found[0]) for at in range(len(found))]
        return spaced if low <= min(spaced) and max(spaced) <= high else found

    def _regular(self, form: Form, cell: Form, rows: list[list[Any]]) -> list[list[Any]]:
        """Now and then make a square symmetric or diagonal, or give its lines equal sums."""
        way = self.tape.pick((form, "order"), ("", "", "", "mirror", "turn", "turn", "diagonal"))
        places = range(len(rows))
        if way == "mirror":
            return [[rows[min(at, to)][max(at, to)] for to in places] for at in places]
        if way == "diagonal" and (cell.low or 0) <= 0:
            sign = self.tape.pick((form, "on it"), (1, 1, rows[0][0]))
            spoilt = self.tape.pick((form, "spoilt"), range(2 * len(rows) ** 2))
            return [[type(one)(sign * ((at == to) != (at * len(rows) + to == spoilt)))
                     for to, one in enumerate(row)] for at, row in enumerate(rows)]
        if way:
            line = self.tape.pick((form, "line"), (rows[0], [at + 1 for at in places]))
            step, start = (self.tape.pick((form, key), places[1:]) for key in ("step", "start"))
            return [[line[(start + at * step + to) % len(rows)] for to in places] for at in places]
        return rows

    def _nested(self, form: Form, item: Form, depth: int) -> Any:
        if "nested" in form.marks and depth < 4 and self.tape.sometimes((form, "nested"), 0.3):
            found = [self._nested(form, item, depth + 1) for _ in range(self.length(form, 3))]
            return {self.value(form.parts[KEY]): one for one in found} if (
                form.kind == "dict") else found
        return self.value(item)

    def _edited_grid(self, form: Form, row: Form) -> list[Any]:
        """Return an example with some cells changed, since chance makes few that are in order."""
        tape, cell = self.tape, row.parts.get(ITEM)
        grid = [list(one) for one in tape.pick((form, "example"),
                                               form.examples or [[[0] * row.size] * form.size])]
        if form.examples and len({*map(len, grid)}) == 1 and len(grid[0]) > 1 < len(grid) and (
            tape.sometimes((form, "swap"), 0.3)
        ):
            return list(map(COLLECTIONS[row.kind], swapped(grid, form, tape)))
        cells = sum(grid, [])
        others = list(dict.fromkeys(cells))
        if cell and len(others) < 3 and cell.kind in NUMBERS and "closed" not in cell.marks:
            others += range(1, int(min(cell.high or 9, 9, len(grid))) + 1)
        elif cell:
            others += cell.words
        if tape.sometimes((form, "blank"), 0.5):
            grid = [[max(cells, key=cells.count)] * len(one) for one in grid]
        for _ in range(tape.pick((form, "edits"), (0, 1, 1, 2, 2, 3, 5, len(cells))) * bool(cell)):
            line = tape.pick((form, "line"), grid)
            line[tape.pick((form, "column"), range(len(line)))] = tape.pick(
                (form, "cell"), [others[tape.style % len(others)]] * len(others) + others)
        return list(map(COLLECTIONS[row.kind], grid))

    def _dictionary(self, form: Form) -> dict[Any, Any]:
        fields = {key[1]: part for key, part in form.parts.items()
                  if isinstance(key, tuple) and key[0] == FIELD}
        found = {key: self.value(part) for key, part in fields.items()
                 if not self.tape.is_odd(part, "missing")}
        _put_ends_in_order(form, found)
        if ITEM in form.parts and not (fields and "annotated" not in form.parts[ITEM].marks):
            keys = self._partner(form)
            if not keys or self.tape.sometimes((form, "own keys"), 0.1):
                keys = (self.value(form.parts[KEY]) for _ in range(
                    self.length(form, max(2, self.tape.longest >> form.depth))))
            elif self.tape.sometimes((form, "other order"), 0.3):
                keys = reversed(keys)
            try:
                found |= {key: self._nested(form, form.parts[ITEM], 0) for key in keys}
                found |= self._stocked(form)
            except TypeError:
                raise Unfit from None
            if "key of an input" in form.parts[ITEM].marks:  # which of two would stay is open
                found = dict({repr(value): (key, value) for key, value in found.items()}.values())
        return found

    def _stocked(self, form: Form) -> dict[Any, Any]:
        """Often return an entry for each item of an earlier input, as a hand has a word's letters.

        A count is then just enough, or nearly.
        """
        tape, key, item = self.tape, form.parts[KEY], form.parts[ITEM]
        sought = [one for other in key.met if other.whole and "in a method" not in other.marks
                  and other in map(other.whole.parts.get, (ITEM, BLANK))
                  for one in tape.made.get(other, ())]
        if form.whole or not sought or not tape.sometimes((form, "stocked"), 0.5):
            return {}
        is_a_count = item.kind == "int" and item.high is None and tape.style % 4
        return {one: max(int(item.low or 0), sought.count(one) + tape.pick(
            (form, "spare"), (0, 0, 0, 1, 1, -1))) if is_a_count else self.value(item)
            for one in dict.fromkeys(sought)}
