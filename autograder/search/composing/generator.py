"""The one generator of values: small ones that a beginner can work out, with ties and edges."""

import contextlib
import datetime
import math
from collections.abc import Iterator, Sized
from typing import Any

from ...cases.case import IMPORTS
from ...cases.values import Code, written
from ..forms import COLLECTIONS, CONTENT, DATE_PARTS, FIELD, ITEM, KEY, NUMBER, NUMBERS, Form, Rule
from ..tape import RULED_OUT, Tape
from ..task.stated import says
from ..values.classics import IN_THEIR_ORDER, LISTS
from ..values.graphs import EDGES, graph
from ..values.moments import any_moment, are_in_order, near, soon_after
from ..values.near_grids import fallen, swapped
from ..values.phrases import without_ties
from ..values.text_grids import text_grid
from .games import position

_LARGE = (100, 101, 250, 999, 1000, 1331, 2025, 7384, 12345)
_LONGEST, _LONGEST_LIMIT = 40, 130  # items. It takes a limit in the code to get past the first
_OFTEN_NAMED = {"typed", "in a method", "often named"}
_NARROW = 10
_UNREAD = "unread"  # the key of the pieces that the code never looks at
_HASHES = ("lambda key: sum(map(ord, str(key)))", "lambda key: len(str(key))")
_FUNCTIONS = {
    (1, False): ("lambda x: x + x", "lambda x: x + 1", "lambda x: x * 3"),
    (1, True): ("lambda x: x % 2 == 0", "lambda x: x > 2", "lambda x: True", "lambda x: False",
                "lambda x: len(x) > 2"),
    (2, False): ("lambda a, b: a + b", "lambda a, b: a - b", "lambda a, b: a * b"),
    (2, True): ("lambda a, b: a < b", "lambda a, b: a > b", "lambda a, b: a % b == 0"),
    (0, False): ("lambda: 1",),
}


class Unfit(Exception):
    """No value can be made, or an edited tape holds one that its form does not allow."""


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


class Generator:
    """Makes the values of one case. `constants` are the solution's numbers."""

    def __init__(self, tape: Tape, constants: list[Any]) -> None:
        self.tape, self._chance, self._constants = tape, tape.chance, constants
        self.imports: dict[str, None] = {}
        self.latest: dict[Form, Any] = {}  # the values of arguments and of typed answers
        self.rules: list[Rule] = []
        self.added = 0  # how many steps have put something into an object
        self.now: datetime.datetime | None = None

    def instance(self, form: Form) -> Code:
        """Return an object of one of the solution's classes."""
        raise Unfit

    def file_name(self, form: Form) -> str:
        """Return the name of a file that the case then has."""
        raise Unfit

    def text(self, form: Form) -> str:
        """Return a str."""
        raise Unfit

    def hold_to_rules(self, form: Form, value: Any) -> Any:
        """Note a value, and whether it breaks a rule between it and those before it."""
        self.latest[form] = value
        self.tape.oddities += [(form, RULED_OUT if rule.is_firm else "breach")
                               for rule in self._broken(form)]
        return value

    def mended(self, form: Form, value: Any) -> Any:
        """Return a value near this one that keeps to the docstring's preconditions."""
        self.latest[form] = value
        for rule in (one for _ in range(3) for one in self._broken(form)):
            if rule.mended and (rule.is_firm or self.tape.sometimes((form, "mended"), 0.7)):
                turn = self.tape.pick((form, "turn"), range(60))
                value = rule.mended(form, self.latest, turn, lambda: self.value(form))
                self.latest[form] = sorted(value) if "sorted" in form.marks and isinstance(
                    value, list) and len({*map(type, value)}) == 1 else value
        return self.latest[form]

    def _broken(self, form: Form) -> Iterator[Rule]:
        for rule in self.rules:
            if form in rule.forms and all(one in self.latest for one in rule.forms):
                with contextlib.suppress(TypeError, LookupError, AttributeError):  # one is odd
                    if not rule.holds(*(self.latest[one] for one in rule.forms)):
                        yield rule

    def value(self, form: Form) -> Any:
        """Return a value of a form."""
        if form.built:
            return Code(form.built(self.tape, self.value))
        if form.strangers and self.tape.is_odd(form, "other type", 0.2):
            return self.tape.pick((form, "stranger"), form.strangers)
        found = self._plain_value(form)
        if not form.made_by or found is None:
            return found
        if line := IMPORTS.get(form.made_by.partition("(")[0].rpartition(".")[2]):
            self.imports[line] = None
        return Code(form.made_by.format(written(found)))

    def _plain_value(self, form: Form) -> Any:
        tape, kind = self.tape, form.kind
        if kind == "union":
            is_deep = len(tape.entries) > 12 * tape.longest
            return self.value(tape.pick(form, [one for one in form.options for _ in range(
                (1 + 9 * is_deep) if one.kind == "None" else 2)]))
        if "may be None" in form.marks and tape.sometimes((form, None), 0.3):
            return None
        if kind != "str" and (board := self.board(form)):
            return board
        if "node" in form.marks and (nodes := tape.made.get(form.place)) and (
            not tape.is_odd(form, "missing")
        ):
            return tape.pick(form, nodes)
        if kind == "one of":
            return tape.pick(form, form.words)
        if kind in ("bool", "None"):
            return tape.sometimes(form, 0.5) if kind == "bool" else None
        if kind in NUMBERS:
            return self.number(form)
        if kind == "str":
            return self.text(form)
        if kind == "dict":
            return graph(form, tape, self.value) if "graph" in form.marks else (
                self._dictionary(form))
        if "text grid" in form.marks:
            tape.made[form, "grid"] = [rows := text_grid(form, tape)]
            return rows
        if kind in COLLECTIONS:
            try:
                found = COLLECTIONS[kind](self._items(form))
            except TypeError:  # a list in a set
                raise Unfit from None
            if "grid" in form.marks:
                tape.made[form, "grid"] = [found]
            return found
        if kind == "function" and ("acts" in form.marks and not form.examples or (
            "calls count" in form.marks and tape.sometimes((form, "shown"), 0.4)
        )):  # so that each call shows
            return Code("print" if form.options[1:] else "lambda: print('called')")
        if kind == "function":
            *given, result = form.options or (Form(), Form())
            own = [text for (count, tests), texts in _FUNCTIONS.items() for text in texts
                   if count == len(given) and (not result.kind or tests == (result.kind == "bool"))
                   and not ("commutative" in form.marks and " - " in text)]
            own = [*_HASHES] if "hash" in form.marks else own
            return tape.pick(form, [*form.examples, *map(Code, own)] or [Code("None")])
        if kind in ("date", "datetime"):
            self.imports["import datetime"] = None
            moment = tape.draw(form, lambda: self.moment(form))
            return Code(repr(moment if kind == "datetime" else moment.date()))
        if kind == "turtle":
            self.imports["import turtle"] = None
            return Code("turtle.Turtle()")
        if kind == "open file":
            is_output = "written to" in form.part(CONTENT, "str").marks
            return Code(f"open('{form.name}.txt', 'w')" if is_output
                        else f"open({self.file_name(form)!r})")
        if kind == "path":
            self.imports["from pathlib import Path"] = None
            return Code(f"Path({self.file_name(form)!r})")
        return self.instance(form)

    def board(self, form: Form) -> Any:
        """Return a position of tic-tac-toe in the shape that the code takes, or its next row."""
        if not form.signs:
            return None
        tape, row = self.tape, form.parts.get(ITEM, Form())
        left = tape.made.setdefault("squares", [])
        if not left:
            is_legal = not tape.is_odd(form, "illegal", 0.3)
            left += [form.signs[one] for one in tape.draw(
                (form, "position", is_legal), lambda: position(self._chance, is_legal))]
        taken = [left.pop(0) for _ in range(form.size if form.kind == "str" else 9)]
        if tape.is_odd(form, "malformed"):
            return None
        if form.kind == "str":
            return "".join(taken)
        if form.size == 3:
            taken = ["".join(taken[at:at + 3]) if row.kind == "str"
                     else COLLECTIONS[row.kind](taken[at:at + 3]) for at in (0, 3, 6)]
            tape.made[form, "grid"] = [taken]
        return COLLECTIONS[form.kind](taken)

    def number(self, form: Form) -> Any:
        """Return an int or a float."""
        tape = self.tape
        if "closed" in form.marks:
            others = [one for one in range(int(min(form.words)), int(min(form.words)) + 99)
                      if one not in form.words]
            between = [one for one in others if one < max(form.words)] or others[:1]
            return tape.pick(form, between if tape.is_odd(form, "other", 0.4) else form.words)
        number = tape.draw(form, lambda: self._fresh_number(form))
        is_whole = form.kind == "int" or "may be whole" in form.marks and tape.sometimes(
            (form, "whole"), 0.75)
        number = round(number) if is_whole else round(float(number), 10) or 0.0
        if "advancing" in form.marks:  # what was drawn is how much later it is
            before = tape.made.setdefault("time", [0])
            before.append(number := round(before[-1] + abs(number), 10))
        if abs(number) >= form.too_large:
            raise Unfit
        self.note_number(form, number)
        return number

    def note_number(self, form: Form, number: float) -> None:
        """Note that a case has a number, and whether it lies outside its bounds."""
        low, high = self._bounds(form)
        for oddity, is_odd in (("below", number < low), ("above", number > high)):
            self.tape.oddities += [(form, oddity)] * (is_odd and number not in form.words)
        for key in (form, int):
            self.tape.made.setdefault(key, []).append(number)

    def _bounds(self, form: Form) -> tuple[float, float]:
        if "coordinate" in form.marks and (grids := self.tape.made.get((form.place, "grid"))):
            rows, columns = len(grids[-1]), max(map(len, grids[-1]), default=0)
            return 0, max(1, rows if "down" in form.marks else columns if "across" in form.marks
                          else min(rows, columns)) - 1
        if sizes := self.tape.made.get(form.index_below):
            first = int("from 1" in form.marks)
            return first, first + max(1, min(sizes)) - 1
        ends = {-1: [-math.inf if form.low is None else form.low],
                1: [math.inf if form.high is None else form.high]}
        for other, way in form.within:  # a setter may be called on any of the objects
            made = self.tape.made.get(other, [])
            ends[way] += made if "in a method" in form.marks else made[-1:] * (other in self.latest)
        return max(ends[-1]), min(ends[1])

    def _fresh_number(self, form: Form) -> Any:
        tape, chance = self.tape, self._chance
        low, high = self._bounds(form)
        own = form.limits + form.words
        # The code leaves the calendar to a library, so no branch leads to a month's end.
        for part in (one for one in DATE_PARTS if f"its {one}" in form.marks):
            [moment] = tape.made.setdefault((form.place, "date"), [any_moment(chance)])
            if tape.style % 3 and low <= getattr(moment, part) <= high:
                return getattr(moment, part)
        for oddity, end, sign in (("below", low, -1), ("above", high, 1)):
            if math.isfinite(end) and tape.wants(form, oddity):
                beyond = [one + sign * step for one in own for step in (0, 1)]
                return chance.pick([end + sign, end + sign, end + sign * chance.between(2, 9),
                                    *(one for one in beyond if (one - end) * sign > 0)])
        for _ in range(6):
            earlier = tape.made.get(chance.pick((form, int)))
            edges = own or self._constants * chance(0.6)
            if met := self.met(form, int | float):
                number = chance.pick(met)
            elif self.added and "place of an added item" in form.marks and chance(0.8):
                number = chance.between(0, self.added - 1) + ("from 1" in form.marks)
                number = chance.pick([number, *(one + step for one in tape.made.get(form, [])[-1:]
                                                for step in (0, 1))])
            elif "a sum" in form.marks and (parts := self._some_items()) and chance(0.4):
                number = sum(parts) + chance.pick((0, 0, 0, 1, -1))
            elif form.words[1:] and form.marks & _OFTEN_NAMED and chance(0.6):
                number = chance.pick(form.words)  # as coins that count
            elif "typed" in form.marks and form.kind == "int" and form.limits[1:] and (
                max(form.limits) - min(form.limits) < _NARROW and tape.style % 4 and chance(0.95)
            ):  # as for a square of a board. A game that is mostly refused moves never ends
                number = chance.between(int(min(form.limits)), int(max(form.limits))) + (
                    "beside 1" in form.marks and 0 in form.limits)
            elif form.scales and not tape.small and chance(0.3):
                scale = chance.pick(form.scales)
                number = scale * chance.pick((1, 1, 2, chance.between(3, 30))) + chance.pick(
                    (0, -1, chance.between(0, 99), *[chance.between(0, scale)] * 3))
            elif earlier and chance(tape.repeats):
                number = chance.pick(earlier)
            elif edges and chance(tape.edgy):
                steps = (0, 0, 0, -1, 1) if form.kind == "int" else (0, 0, 0, -0.5, 0.5, 1, -0.01)
                number = chance.pick(edges) * chance.pick((1, 1, 1, 1, 1, 2, 3, 5))
                number += chance.pick((*steps, chance.between(0, int(abs(number)))))
            elif form.examples and chance(0.4):
                number = chance.pick(form.examples) + chance.pick((0, 0, 1, -1, 2))
            elif high < math.inf and low > -math.inf:
                fine = 100 if high <= 1 else 4 if form.kind == "float" else 1
                inside = chance.between(int(low * fine), int(high * fine)) / fine
                number = chance.pick((low, high, *[inside] * 5))
            elif not tape.small and form.marks.isdisjoint(("index", "modest")) and chance(0.04):
                number = chance.pick(_LARGE)
            else:
                top = tape.longest if "index" in form.marks else tape.top
                number = chance.between(not tape.small and chance(0.7), top)
                if form.kind == "float":
                    number += chance.pick((0, 0, 0.5, 0.25, 0.75) if tape.style % 3 or tape.small
                                          else (0.1, 0.2, 0.37, 0.6, 0.99))
                number *= -1 if low < 0 and chance(tape.negative) else 1
            if low <= number <= high or number in form.words:  # as the -1 that ends a loop
                return number
        return max(low, min(high, 1))

    def _some_items(self) -> list[Any]:
        """Return some of the numbers in the first argument that is a list of them."""
        numbers = next((one for one in self.latest.values() if type(one) is list and one[1:]
                        and {*map(type, one)} <= {int, float}), [])
        return self._chance.shuffled(numbers)[:self._chance.between(2, 4)] if numbers else []

    def met(self, form: Form, kind: Any) -> list[Any]:
        """Now and then, or all through a case, return the items among which this one is sought."""
        made, share = self.tape.made, (0.1, 0.5, 1)[self.tape.style // 3 % 3]
        if "in a method" in form.marks or "typed" in form.marks and any(
            "new key" in one.marks for one in form.met
        ):
            share = min(share, 0.3) if form.marks & {"new key", "once"} else max(share, 0.7)
        found = [one for other in form.met if form.depth or other.depth or "new key" in other.marks
                 or kind is str and "typed" in form.marks & other.marks  # as to confirm it
                 or "in a method" in form.marks and "stored" in other.marks and (
                     "of an object" in other.marks or "stored" not in form.marks)
                 for one in made.get(other, ()) if isinstance(one, kind)]
        if form.whole and form is form.whole.parts.get(KEY):  # a key is there only once
            found = [one for one in found if one not in made.get(form, ())]
        return found if found and self._chance(share) else []

    def moment(self, form: Form) -> datetime.datetime:
        """Return a date and a time. For code that reads the clock, it lies near the present."""
        chance, earlier = self._chance, self.tape.made.setdefault("moments", [])
        if self.now:
            return near(self.now, chance, ("to come" in form.marks) - ("past" in form.marks))
        earlier.append(soon_after(earlier[-1], chance, self._constants)
                       if earlier and self.tape.style % 3 else any_moment(chance))
        moment: datetime.datetime = earlier[-1]
        return moment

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
        edges = [one[1] + step for one in form.limits if isinstance(one, tuple)
                 for step in (-1, 0, 1)]
        length = tape.draw((form, "length"), lambda: (
            wanted if (wanted := self.matching_length(form)) is not None else
            0 if least and tape.wants(form, "empty") else
            chance.between(*EDGES) if tape.is_full and "edges" in form.marks else
            max(least, chance.pick(edges)) if edges and chance(0.4) else
            max(least, chance.between(not chance(0.25 if tape.small else 0.04), usual))))
        if not 0 <= length <= max([_LONGEST, *(one for one in edges if one <= _LONGEST_LIMIT)]):
            raise Unfit
        tape.oddities += [(form, "empty")] * (length < least)
        tape.made.setdefault((form, len), []).append(length)
        return int(length)

    def _items(self, form: Form, length: int | None = None) -> list[Any]:
        tape, item = self.tape, form.parts.get(ITEM)
        places = [key for key in form.parts if isinstance(key, int)]
        if "row" in form.marks or "pieces" in form.marks:
            text = Form(kind="str" if "pieces" in form.marks else "int", low=0, marks={"filled"})
            count = max([form.size, *(at + 1 for at in places)])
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
                                else form.piece(at) or other) for at in range(count)]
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
        if form.key:
            return self._marked(form, found)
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
            return found if form.detail in IN_THEIR_ORDER else [
                found.pop(tape.pick((form, "place"), range(len(found)))) for _ in found[:]]
        if "distinct" in form.marks:
            found += [self.value(item) for _ in range(2 * form.size)]  # to take their places
            found = [one for at, one in enumerate(found) if one not in found[:at]][:count]
            if form.size and len(found) < count:
                raise Unfit
        if "shares" in form.marks and item.kind == "float":
            cuts = sorted(tape.pick((form, "cut"), range(21)) for _ in range(count - 1))
            tape.oddities += [(form, "empty")] * (not found)
            found = [(end - start) / 20 for start, end in zip([0, *cuts], [*cuts, 20])][:count]
        can_sort = item.kind in (*NUMBERS, "str") or "row" in item.marks and all(
            one.kind in (*NUMBERS, "str") and "may be None" not in one.marks
            for one in item.parts.values())
        return sorted(found) if "sorted" in form.marks and can_sort else found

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
        sought = [one for other in key.met if other.whole and other is other.whole.parts.get(ITEM)
                  and "in a method" not in other.marks for one in tape.made.get(other, ())]
        if form.whole or not sought or not tape.sometimes((form, "stocked"), 0.5):
            return {}
        is_a_count = item.kind == "int" and item.high is None and tape.style % 4
        return {one: max(int(item.low or 0), sought.count(one) + tape.pick(
            (form, "spare"), (0, 0, 0, 1, 1, -1))) if is_a_count else self.value(item)
            for one in dict.fromkeys(sought)}
