"""Makes the files of a case: their names, their headers, and lines that agree with each other."""

import os
import re
from collections.abc import Hashable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from ...cases.case import ABSENT, NO_SUCH_FILE, Case
from ...cases.workplace import KEPT_BYTES
from ..forms import CONTENT, ENTRY, ITEM, JSON, NUMBER, PIECES, Form
from ..tape import Tape
from ..values import phrases
from .file_values import values_in
from .generator import Unfit
from .text_generator import TextGenerator

_MANY_LINES, _LONGEST_RECORD = 1000, 50
_LARGE_BYTES = 20_000
PART = "part_of_"  # begins the name of some lines of a large file


class FileGenerator(TextGenerator):
    """`data` are the supplied files, and `written` what the solution has left in each before."""

    def __init__(
        self, tape: Tape, constants: list[Any], data: list[str], written: dict[str, list[str]]
    ) -> None:
        super().__init__(tape, constants)
        self._data, self._written = data, written
        self.files: dict[str, str] = {}
        self.id_orders: tuple[int, ...] = (1, -1)  # in which a later file may have the first's ids

    def file_name(self, form: Form) -> str:
        if ENTRY in form.parts:
            return self._folder(form)
        before, after = form.frame
        return self._whole_name(form, before, after).removeprefix(before).removesuffix(after)

    def _folder(self, form: Form) -> str:
        """Return the name of a folder with some files, of the kinds that the code looks for."""
        tape, entry, folder = self.tape, form.parts[ENTRY], f"folder{len(self.files) + 1}"
        sought = [one for one in (*entry.limits, *entry.words) if re.fullmatch(r"\.\w+", str(one))]
        content = entry.parts.setdefault(CONTENT, Form(kind="str", marks={"file"}))
        for _ in range(1 + tape.pick((form, "files"), range(tape.longest + 1))):
            below = "more/" * ("has folders" in form.marks and tape.sometimes((form, "deep"), 0.3))
            name = tape.pick((entry, "stem"), phrases.WORDS[4:]) + tape.pick(
                (entry, "ending"), [*sought * 2, ".txt", ".md"])
            self.files[f"{folder}/{below}{name}"] = self.text(content)
        return folder

    def goes_without(self, form: Form, name: str) -> bool:
        """Now and then take a supplied file away. Say whether it went."""
        # It is read now, since it is not there while the next case is being written.
        if _size_of(name) <= KEPT_BYTES and _text_of(name) and self.tape.is_odd(form, "missing"):
            self.files[name] = ABSENT
        return name in self.files

    def _whole_name(self, form: Form, before: str, after: str) -> str:
        tape, content = self.tape, form.parts.get(CONTENT)
        is_csv = content and any("csv" in one.marks for one in content.walk())
        ending = after or next((one for one in form.limits if str(one).startswith(".")), "") or (
            ".dat" if content and "pickled" in content.marks else
            ".json" if content and JSON in content.parts else ".csv" if is_csv else ".txt")
        if not content:
            self.left_over(form, f"out{ending}")
            return f"out{ending}"
        if tape.is_odd(form, "missing"):
            return f"{before}{NO_SUCH_FILE}{ending}"
        stem = tape.pick(form, form.words) if after and form.words else f"data{len(self.files) + 1}"
        name = "data.doc" if not after and tape.is_odd(form, "misnamed") else before + stem + ending
        if "saved" in form.marks:  # a made file would not keep the object's own rules
            if not (texts := sum(self._written.values(), [])):
                raise Unfit
            self.files[name] = tape.draw((form, "text"), lambda: self._chance.pick(texts))
            return name
        if not (suitable := [one for one in self._data if _suits(content, one)
                             and one.startswith(before) and one.endswith(after)]):
            self.files[name] = self.text(content)
            return name
        asked = f"{form.name} {form.detail.splitlines()[-1:]}".lower()
        named = [one for one in suitable if Path(one).stem[:4].lower() in asked]
        supplied = tape.pick((form, "data"), named or suitable)
        return self.supply(content, supplied, supplied if before or after else
                           PART + Path(supplied).name if is_large(supplied)
                           else Path(name).stem + Path(supplied).suffix)

    def supply(self, form: Form, name: str, name_of_part: str) -> str:
        """Give the case a supplied file or a part of it, and return the name that it has."""
        if self._is_whole(form, name):
            values = _values_of_whole(form, name)
        else:
            self.files[name_of_part] = text = self._excerpt(form, name)
            values = values_in(form, text, _is_headed(form, name))
            name = name_of_part
        for key, found in values.items():  # they may be looked up
            self.tape.made.setdefault(key, []).extend(found)
        return name

    def _is_whole(self, form: Form, name: str) -> bool:
        """Choose once whether the case has its supplied files whole, since they belong together."""
        if _size_of(name) > KEPT_BYTES or JSON in form.parts or (
            form.parts.get(PIECES, form).counted_by
        ):
            return True
        if any(map(is_large, self._data)):
            return False
        if "whole" not in self.tape.made:
            self.tape.made["whole"] = [self.tape.sometimes("whole", 0.3)]
        return bool(self.tape.made["whole"][0])

    def left_over(self, form: Form, name: str) -> bool:
        """Now and then, let a file that the code writes hold what an earlier run left in it."""
        earlier, share = self._written.get(name), 0.6 if "added to" in form.marks else 0.15
        if earlier and self.tape.sometimes((form, "left over"), share):
            self.files[name] = self.tape.draw((form, "text"), lambda: self._chance.pick(earlier))
        return name in self.files

    def _excerpt(self, form: Form, name: str) -> str:
        """Return some records of a supplied file, and its header."""
        lines, is_headed = _lines_of(name), _is_headed(form, name)
        rest = _records(name, is_headed)
        places = {self.tape.pick((form, "line"), range(len(rest)))
                  for _ in range(max(1, self.length(form, self.tape.longest)) * bool(rest))}
        if len(rest) > _MANY_LINES and self.tape.sometimes((form, "neighbours"), 0.5):
            places = {*range(len(rest))[min(places):][:len(places)]}  # these begin alike
        line = form.parts.get(PIECES, Form()).parts.get(ITEM)
        if line and line.readings and rest:  # files that share ids keep the same ones
            sign = line.readings[0].detail
            ids = self.tape.made.setdefault("kept ids", [rest[at].split(sign)[0] for at in places])
            if self.files:
                places = self._with_ids(form, rest[:_MANY_LINES], sign, ids) or places
        gap = " " if _is_one_line_of_words(name) else "\n"
        text = gap.join(lines[:is_headed] + [rest[at] for at in sorted(places)]).strip("\n")
        return text + "\n" * (bool(text) and gap == "\n" and _text_of(name).endswith("\n"))

    def _with_ids(self, form: Form, lines: list[str], sign: str, ids: list[str]) -> set[int]:
        """Choose one or two lines for each id that has some."""
        found: dict[str, list[int]] = {}
        for at, line in enumerate(lines):
            found.setdefault(line.split(sign)[0], []).append(at)
        return {self.tape.pick((form, "line of an id"), found[one])
                for one in sorted(ids) if one in found for _ in range(1 + self.tape.style % 2)}

    def lines(self, form: Form) -> str:
        top = "".join(f"{self.text(one)}\n" for one in form.tops)
        return top if top and PIECES not in form.parts and "read" not in form.marks else (
            top + self._other_lines(form))

    def _other_lines(self, form: Form) -> str:
        lines = form.part(PIECES, "list")
        line = lines.parts.get(ITEM)
        if lines.period:
            return "".join(f"{one}\n" for one in self._items(lines))
        if not line:  # it is read as a whole
            line = lines.parts[ITEM] = Form(
                kind="str", marks={"sequence", "filled"}, limits=form.limits,
                parts={NUMBER: form.parts[NUMBER]} if NUMBER in form.parts else {})
        lines.marks |= {"pieces"}
        found = [self.text(line)] if NUMBER in form.parts else self._items(lines)
        if lines.detail not in ("", "\n"):  # the code cuts the whole text at another sign
            ends = "\n" * ("\n" not in lines.detail and line.parts.get(PIECES, line).detail == "\n")
            text = lines.detail.join([""] * ("headed" in lines.marks) + [
                one + ends for one in found])
            return text + "\n" * (not ends and (
                "stripped" in form.marks | line.marks or NUMBER in line.parts))
        fields = line.parts.get(PIECES, Form())
        found = self._keyed([*dict.fromkeys(found)] if "distinct" in form.marks else found, line,
                            fields)
        titles = [part for part in fields.parts.values() if "skipped" in part.marks and part.words]
        if fields.kind == "dict":
            found[:0] = [fields.detail.join(fields.columns)] * ("untitled" not in fields.marks)
        elif titles or "headed" in form.marks | lines.marks | fields.marks - {"sliced"} and (
            "sliced" not in fields.marks or "headed" in form.marks | lines.marks
        ):
            form.marks |= set() if fields.header or titles else {"made-up header"}
            row = [fields.parts.get(at, Form()) for at in range(
                found[0].count(fields.detail or "\n") + 1 if found else 1)]
            found.insert(0, fields.header or fields.detail.join(
                one.words[0] if one in titles else one.name if one.name not in ("", fields.name)
                else f"column{at}" for at, one in enumerate(row, 1)))
        return "".join(f"{one}\n" for one in found)

    def _keyed(self, lines: list[str], line: Form, fields: Form) -> list[str]:
        """Let an id stand on one line of a file, and let a later file have the same ids."""
        parts = fields.parts
        columns = enumerate(parts.values()) if fields.kind == "dict" else parts.items()
        uses = {at: part.uses for at, part in columns if isinstance(at, int)}
        at = next((at for at in uses if "key" in uses[at]), None)
        if at is None or not all(one.count(fields.detail) >= at for one in lines):
            return lines
        tape, is_unique = self.tape, "unique" in uses[at]
        rows = [one.split(fields.detail) for one in lines]
        known = tape.made.get("ids")
        if known and not ("may be absent" in uses[at] and tape.sometimes((fields, "own"), 0.4)):
            ids = known[::tape.pick((fields, "order"), self.id_orders)] + [
                tape.pick((fields, "id"), known) for _ in rows[1:] if not is_unique]
            rows += [self.text(line).split(fields.detail) for _ in ids[len(rows):]]
            rows = [[*row[:at], one, *row[at + 1:]] for row, one in zip(rows, ids)]
        elif is_unique:
            rows = list({row[at]: row for row in rows}.values())
            tape.made["ids"] = [row[at] for row in rows]
        return list(map(fields.detail.join, rows))


def with_whole_files(case: Case, data: list[str]) -> Case:
    """Return a case with the supplied files in place of its parts of them, if any is large."""
    if not any(map(is_large, data)):
        return case
    names = {PART + Path(name).name: name for name in data}

    def renamed(text: str) -> str:
        return re.sub("|".join(map(re.escape, names)), lambda found: names[found[0]], text)

    return replace(case, steps=tuple(map(renamed, case.steps)), typed=renamed(case.typed),
                   program=tuple(map(renamed, case.program)),
                   files=tuple(one for one in case.files if one[0] not in (*data, *names)))


@cache
def _size_of(name: str) -> int:
    return os.path.getsize(name)


@cache
def is_large(name: str) -> bool:
    """Say whether a supplied file makes a run too slow to be tried thousands of times."""
    return _LARGE_BYTES < _size_of(name) <= KEPT_BYTES


@cache
def _is_headed(form: Form, name: str) -> bool:
    lines = _lines_of(name)
    return any(one.marks & {"headed", "skipped"} or one.tops
               or one.kind == "dict" and "untitled" not in one.marks for one in form.walk()) or (
        len(_records(name, False)) == len(lines)
        and len({phrases.outline(one.replace("-", "")) for one in lines[:2]}) > 1)


@cache
def _values_of_whole(form: Form, name: str) -> dict[Hashable, list[Any]]:
    is_read = _size_of(name) <= KEPT_BYTES
    return values_in(form, _text_of(name), _is_headed(form, name)) if is_read else {}


@cache
def _records(name: str, is_headed: bool) -> list[str]:
    """Keep lines together that belong together, such as a name and the numbers below it."""
    lines = _lines_of(name)[is_headed:]
    groups = _groups(lines)
    return groups if all(one.count("\n") < _LONGEST_RECORD for one in groups) else lines


def _groups(lines: list[str]) -> list[str]:
    text = "\n".join(lines).strip("\n")
    if "\n\n" in text:
        return [f"{one}\n" for one in re.split("\n\n+", text)]
    is_number = [bool(re.fullmatch(r"\s*-?[\d.]+\s*", one)) for one in lines]
    if not any(is_number) or is_number[0] or all(is_number[1:]):
        return lines
    starts = [at for at, one in enumerate(lines) if one == lines[0]]
    if not (lines[0].isupper() and starts[1:]):  # as for START, which has its END
        starts = [at for at in range(len(lines)) if not is_number[at] and (
            not at or is_number[at - 1])]
    return ["\n".join(lines[start:end]) for start, end in zip(starts, [*starts[1:], len(lines)])]


def _suits(content: Form, name: str) -> bool:
    """Say whether a supplied file has a sign at which the code splits each line, if it does."""
    line = content.parts.get(PIECES, Form()).parts.get(ITEM, Form())
    signs = [one.detail.strip() for one in line.readings]
    return not signs or _size_of(name) > KEPT_BYTES or any(
        sign in one for one in _lines_of(name)[:50] for sign in signs)


@cache
def _is_one_line_of_words(name: str) -> bool:
    text = _text_of(name).strip()
    return "\n" not in text and text.count(" ") > _MANY_LINES


@cache
def _lines_of(name: str) -> list[str]:
    return _text_of(name).split() if _is_one_line_of_words(name) else _text_of(name).splitlines()


@cache
def _text_of(name: str) -> str:
    return Path(name).read_text("utf-8", "replace")
