"""The one generator of values: small ones that a beginner can work out, with ties and edges."""

import contextlib
import datetime
from collections.abc import Iterator
from typing import Any

from ...cases.case import IMPORTS
from ...cases.values import Code, written
from ..forms import COLLECTIONS, CONTENT, ITEM, KEY, NUMBERS, Form, Rule
from ..tape import RULED_OUT, Tape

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


class Generator:
    """Makes the values of one case. `constants` are the solution's numbers.

    Each subclass adds a kind of value: numbers, collections, texts, files and objects.
    """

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

    def number(self, form: Form) -> Any:
        """Return an int or a float."""
        raise Unfit

    def moment(self, form: Form) -> datetime.datetime:
        """Return a date and a time."""
        raise Unfit

    def collection(self, form: Form) -> Any:
        """Return a list, a tuple, a set or a dict."""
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
                self.latest[form] = self.in_order(form, value) if isinstance(value, list) else value
        return self.latest[form]

    @staticmethod
    def in_order(form: Form, items: list[Any]) -> list[Any]:
        """Return the items in the order that the task promises, if they can have one."""
        with contextlib.suppress(TypeError, LookupError):
            if "sorted" in form.marks and not any(isinstance(one, list | Code) for one in items
                                                  if "row" not in form.parts[ITEM].marks):
                return sorted(items, reverse="descending" in form.marks, key=lambda one: (
                    one if form.sorted_by is None else one[form.sorted_by]))
        return items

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
        if kind in (*COLLECTIONS, "dict"):
            return self.collection(form)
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
