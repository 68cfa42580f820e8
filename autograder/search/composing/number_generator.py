"""Makes numbers and dates: small ones, and those at the code's own limits."""

import datetime
import math
from typing import Any

from ..forms import DATE_PARTS, Form
from ..task.stated import says
from ..values.moments import any_moment, near, soon_after
from .generator import Generator, Unfit

_LARGE = (100, 101, 250, 999, 1000, 1331, 2025, 7384, 12345)
_OFTEN_NAMED = {"typed", "in a method", "often named"}
_NARROW = 10
_MONEY = "price|cost|amount|pay|balance|dollar|wage|salar|bill"  # which comes in whole cents


class NumberGenerator(Generator):
    """A number outside its bounds makes the case an odd one."""

    def number(self, form: Form) -> Any:
        tape = self.tape
        if "closed" in form.marks:
            others = [one for one in range(int(min(form.words)), int(min(form.words)) + 99)
                      if one not in form.words]
            between = [one for one in others if one < max(form.words)] or others[:1]
            between += [min(form.words) - 1] * (min(form.words) in form.limits)  # a range's end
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
            return first, first + max(not form.whole, min(sizes)) - 1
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
            if form.kind == "float" and form.rounded_to >= 0 and not (
                form.marks & {"arithmetic", "stored"} or tape.small or form.examples
                or says(_MONEY, form.name)
            ) and chance(0.5):  # so that there is something to round off
                number += chance.pick((1, 7, 23, 49, 51, 68, 99)) / 10 ** (form.rounded_to + 2)
            if low <= number <= high or number in form.words:  # as the -1 that ends a loop
                return number
        return max(low, min(high, 1))

    def _some_items(self) -> list[Any]:
        """Return some of the numbers in the first argument that is a list of them."""
        numbers = next((one for one in self.latest.values() if type(one) is list and one[1:]
                        and {*map(type, one)} <= {int, float}), [])
        return self._chance.shuffled(numbers)[:self._chance.between(2, 4)] if numbers else []

    def moment(self, form: Form) -> datetime.datetime:
        """Return a date and a time. For code that reads the clock, it lies near the present."""
        chance, earlier = self._chance, self.tape.made.setdefault("moments", [])
        if self.now:
            return near(self.now, chance, ("to come" in form.marks) - ("past" in form.marks))
        earlier.append(soon_after(earlier[-1], chance, self._constants)
                       if earlier and self.tape.style % 3 else any_moment(chance))
        moment: datetime.datetime = earlier[-1]
        return moment
