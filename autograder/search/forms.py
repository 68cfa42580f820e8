"""What is known of a value that the solution is given: its type, its parts and its use."""

import csv
import math
import re
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ..cases.values import Code, parts

# The keys of a form's parts. A position is its number, and a dict's fixed key is (FIELD, key).
ITEM, KEY, FIELD, SLICE = "item", "key", "field", "slice"
COMMAND = "command"  # (COMMAND, word, position) is a piece as it is read after that first word
TURN = "turn"  # (TURN, 1) is the second piece of each record, where a record has several
LAST = "last"  # (LAST, 1) is a text's last piece, however many come before it
TOP = "top"  # (TOP, anything) is a line that a file has once, above the others
BLANK = "blank"  # a name in a template, as in "Dear {name}"
ENTRY = "entry"  # a file in the folder that a text names
NUMBER, PIECES, CONTENT, JSON = "number", "pieces", "content", "json"  # what a text is read as
COLLECTIONS = {"list": list, "tuple": tuple, "set": set, "frozenset": frozenset}
NUMBERS = ("int", "float")
DATE_PARTS = ("year", "month", "day")
DEEPEST = 9
KINDS = {
    **{name: name for name in (*COLLECTIONS, *NUMBERS, "str", "bool", "dict", "date", "datetime")},
    **dict.fromkeys(("sequence", "mutablesequence", "iterable", "collection"), "list"),
    **dict.fromkeys(("mapping", "mutablemapping"), "dict"), "abstractset": "set",
    "mutableset": "set", "callable": "function", "number": "float", "real": "float",
    **dict.fromkeys(("textio", "textiowrapper", "textiobase", "io", "stringio"), "open file"),
    "path": "path", "turtle": "turtle", "rawturtle": "turtle",
    "any": "", "object": "", "hashable": "",
}


@dataclass(eq=False)
class Form:
    """`kind` is a type's name, "object", "function", "union", "one of", or "" if it is unknown."""

    name: str = ""
    kind: str = ""
    depth: int = 0
    detail: str = ""  # an object's class, the separator of pieces, or what makes or names a type
    parts: dict[Hashable, "Form"] = field(default_factory=dict)
    options: list["Form"] = field(default_factory=list)  # of a union, or a function's signature
    marks: set[str] = field(default_factory=set)  # how the code uses it
    words: list[Any] = field(default_factory=list)  # constants that it is tested to equal
    limits: list[Any] = field(default_factory=list)  # those it is ordered against, or searched for
    patterns: list[str] = field(default_factory=list)  # regular expressions that it must match
    examples: list[Any] = field(default_factory=list)
    strangers: list[Any] = field(default_factory=list)  # values of other types that it may be
    affixes: list[str] = field(default_factory=lambda: ["", ""])  # around its number, as in "15%"
    frame: tuple[str, str] = ("", "")  # what the code puts around it to name a file or a blank
    decimals: int | None = None  # of that number, if they are fixed
    rounded_to: int = -1  # how many decimals the code keeps of it, if it rounds it
    reads: list[Hashable] = field(default_factory=list)  # the calls that each read one of its lines
    made_by: str = ""  # code that makes the value from a plain one, which goes at {}
    built: Callable[..., str] | None = None  # writes the calls that make it, as the examples do
    signs: tuple[Any, ...] = ()  # of tic-tac-toe's nine squares: each player's, and the blanks
    key: list[Any] = field(default_factory=list)  # what the code hopes for, as a quiz's answers
    sorted_by: Hashable = None  # the field by which its records are in order
    period: int = 0  # how many pieces a record has
    filler: str = "-"  # what stands where the code passes over a character, or "" if unknown
    header: str = ""  # the line above a file's rows, if the task shows it
    place: "Form | None" = None  # the square that it is put on, its grid, or its date's year
    as_long_as: "tuple[Form, int] | None" = None  # as that one's value, or at 1 its first row
    counted_by: "Form | None" = None  # the number, read before it, that tells its length
    index_below: "Form | None" = None  # the argument that sizes the list of which it is an index
    within: list[tuple["Form", int]] = field(default_factory=list)  # at most (1) or at least those
    joined_to: "Form | None" = None  # the other end of the edge that a method adds
    belongs_to: "Form | None" = None  # a key that always comes with the same value of this
    too_large: float = math.inf  # the least number that was too much work for the solution
    whole: "Form | None" = None  # that it is a part of
    met: list["Form"] = field(default_factory=list)  # those that it is looked up among, or equals
    commands: dict[str, int] = field(default_factory=dict)  # by first word: how many words follow
    ends: list[tuple[Any, Any]] = field(default_factory=list)  # the places of a start and its end
    size: int = 0  # its length, if that is fixed
    places: int = 0  # the length of the code's own list that it is an index of
    least: int = 0  # the length that constant indexes need
    scales: list[int] = field(default_factory=list)  # sizes at which more of the code takes effect
    low: float | None = None
    high: float | None = None

    def part(self, key: Hashable, kind: str = "") -> "Form":
        """Return a part, which is made when it is first asked for."""
        if key not in self.parts:
            if self.depth >= DEEPEST + (key == NUMBER):  # as in a recursive function
                return Form(kind=kind, depth=self.depth)
            self.parts[key] = part = Form(kind=kind, depth=self.depth + 1, whole=self)
            if key == NUMBER and self.name:
                part.name, part.marks = self.name, {"borrowed name"}
        return self.parts[key]

    @property
    def readings(self) -> list["Form"]:
        """A text's pieces, for each separator at which the code splits it."""
        return [part for key, part in self.parts.items()
                if key == PIECES or isinstance(key, tuple) and key[0] == PIECES]

    @property
    def slices(self) -> "dict[tuple[int, int | None], Form]":
        """A text's parts that the code reads at fixed places, by their start and end."""
        return {key[1:]: part for key, part in self.parts.items()
                if isinstance(key, tuple) and key[0] == SLICE}

    @property
    def tops(self) -> list["Form"]:
        """The lines that a file has above the others."""
        return [part for key, part in self.parts.items()
                if isinstance(key, tuple) and key[0] == TOP]

    @property
    def tail(self) -> int:
        """How many of these pieces the code finds by counting from the end."""
        return max((key[1] for key in self.parts if isinstance(key, tuple) and key[0] == LAST),
                   default=0)

    @property
    def lengths(self) -> list[int]:
        """The numbers that the code holds its length against."""
        return [one[1] for one in self.limits if isinstance(one, tuple)]

    @property
    def wholes(self) -> list["Form"]:
        """All that it is a part of."""
        return [self.whole, *self.whole.wholes] if self.whole else []

    @property
    def prompt(self) -> str:
        """What input() shows for a typed text. Its `detail` has what was printed before, too."""
        return self.detail.rpartition("\n")[2]

    @property
    def plain_name(self) -> str:
        """The name in lower case, with `birthYear` as `birth_year`."""
        return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", self.name).lower()

    @property
    def uses(self) -> set[str]:
        """How the code uses it, or any of its parts."""
        return {mark for one in self.walk() for mark in one.marks}

    @property
    def as_read(self) -> "Form":
        """The number that a text stands for, or else the form itself."""
        return self.parts.get(NUMBER, self)

    @property
    def columns(self) -> list[str]:
        """The fixed keys of a dict."""
        return [key[1] for key in self.parts if isinstance(key, tuple) and key[0] == FIELD]

    def split(self, text: str) -> list[str]:
        """Return a text in these pieces."""
        if "csv" in self.marks:
            return next(csv.reader([text], delimiter=self.detail))
        return text.split(None if self.detail == " " else self.detail,
                          self.size - 1 if "keeps the rest" in self.marks else -1)

    def piece(self, at: int, count: int = 0) -> "Form | None":
        """Return the form of one of `count` positions, unless a loop over all tells more."""
        part, item = self.parts.get(at), self.parts.get(ITEM)
        if (last := self.parts.get((LAST, count - at))) and (last.parts or last.words or not part):
            part = last
        if self.period:
            return part or self.parts.get((TURN, at % self.period))
        is_blank = part and not (part.parts or part.words) and "sliced" not in self.marks
        is_plain = "row" not in self.marks and (is_blank and item and item.parts or not part)
        return item if is_plain else part

    def take_name(self, name: str) -> None:
        """Keep the first name, but for `day = int(word)`, where the number's own says more."""
        is_telling = len(name) > 2 and not re.search("num|val|int|result", name)
        if not self.name or "borrowed name" in self.marks and is_telling:
            self.name = name
            self.marks.discard("borrowed name")

    def walk(self) -> Iterator["Form"]:
        """Yield this form and all that are in it."""
        yield self
        for part in [*self.parts.values(), *self.options]:
            yield from part.walk()

    def learn(self, example: Any) -> None:
        """Note a value that the instructor passes."""
        kind = "callable" if isinstance(example, Code) else type(example).__name__
        if self.kind == "union":
            for option in self.options:
                if option.kind == kind or (option.kind, kind) == ("float", "int"):
                    option.learn(example)
        if kind not in KINDS or repr(example) in map(repr, self.examples[:50]):
            return
        kind = KINDS[kind]
        if "annotated" not in self.marks and (
            not self.examples or (self.kind, kind) == ("int", "float")
        ):
            self.kind = kind
        if not any({kind, self.kind} <= {*kin} for kin in ([kind], NUMBERS, COLLECTIONS)):
            return
        self.examples.append(example)
        if kind == "dict":
            is_record = len({type(one) for one in example.values()} - {int}) > (
                all(type(one) in (int, float) for one in example.values())
                or not any(type(one) is int for one in example.values()))
            for key, value in example.items():
                self.part(KEY).learn(key)
                self.part((FIELD, key) if is_record or (FIELD, key) in self.parts
                          else ITEM).learn(value)
        elif kind in COLLECTIONS:
            kinds = {type(one) in (int, float) or type(one) for one in example if one is not None}
            mixed = len(kinds) > 1
            is_nested = kind == "list" and list in kinds and len(kinds) < 3
            if mixed and not is_nested and "annotated" not in self.parts.get(ITEM, Form()).marks:
                self.parts.pop(ITEM, None)  # a record, whatever its use suggested
            if ITEM not in self.parts and (mixed or kind == "tuple" and len(example) < 4) and (
                not is_nested
            ):
                self.marks.add("row")
            if mixed and is_nested:
                self.marks.add("nested")
            if "nested" in self.marks and kind == "list":
                example = [one for one in parts(example) if not isinstance(one, list)]
            for at, item in enumerate(example if kind in ("list", "tuple")
                                      else sorted(example, key=repr)):
                self.part(at if "row" in self.marks else ITEM).learn(item)


@dataclass(frozen=True)
class Rule:
    """What the task assumes of some inputs together. `holds` gets the values of `forms`."""

    forms: tuple[Form, ...]
    holds: Callable[..., bool]
    is_firm: bool = False  # it holds even where the solution has code for its breach
    mended: Callable[..., Any] | None = None  # gives a value near one that breaks it
