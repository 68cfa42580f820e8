"""Makes a student's code fit for a slide. A name can be anywhere, so only known words are shown."""

import builtins
import keyword
import math
import random
import re
import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from ...feedback.finding import Finding
from .code_view import COMMENT, DOCSTRING, STRING, runs

HIDDEN = "•••"
_WORD = re.compile(r"\w+")
_QUOTED = re.compile(r"""(?<!\w)(['"`])(.+?)\1(?!\w)""")
_ADDRESS = re.compile(r"[\w.+-]+@[\w.-]+|[\w()-]+\.(?:py|ipynb|txt|zip|pdf|docx?)\b")
_STRING_WORDS = re.compile(r"""^[rbfu]{1,2}(?=['"])|\\\w|(\w+)""", re.I)
_PYTHON = {
    "self", "cls", "_", "end", "sep", "key", "reverse", "__init__", "__main__", *keyword.kwlist,
    *sys.stdlib_module_names,
    *(name for one in (builtins, math, random, object, str, list, dict, set, int, float)
      for name in dir(one)),
}


def words_of(texts: Iterable[str]) -> set[str]:
    """Return the names, words and numbers in texts, and all that they have in quotation marks."""
    return {found[0] for text in texts for form in (_WORD, _QUOTED)
            for found in form.finditer(text)}


class Mask:
    """Renames one submission's own identifiers, and hides its strings and comments."""

    def __init__(self, files: dict[str, str], known: set[str]) -> None:
        self._known = known | _PYTHON
        self._names: dict[str, str] = {}
        self._said: set[str] = set()  # the words in its strings
        counts: Counter[str] = Counter()
        for name, text in files.items():
            for run in runs(name, text):
                for word in filter(self._is_own, _WORD.findall(run[1:])):
                    if run[0] == STRING or not name.endswith(".py") or word[0].isdigit():
                        self._said.add(word)
                    elif run[0] not in (COMMENT, DOCSTRING) and word not in self._names:
                        kind = "name" if run[0] != "f" else "Class" if word[0].isupper() else "func"
                        counts[kind] += 1
                        self._names[word] = f"{kind}{counts[kind]}"

    def run(self, run: str) -> str:
        """Return a run of one colour, with as many lines as it had."""
        kind, text = run[0], run[1:]
        if kind == COMMENT:
            return f"{kind}# {HIDDEN}" + "\n" * text.count("\n")
        if kind == DOCSTRING:
            return f'{kind}"""{HIDDEN}"""' + "\n" * text.count("\n")
        if kind == STRING:
            return run if text.strip() in self._known else kind + _joined(_STRING_WORDS.sub(
                lambda word: HIDDEN if word[1] and _is_long(word[1]) else word[0], text))
        return kind + self._code(text)

    def finding(self, finding: Finding) -> Finding:
        """Return a finding without the parts that quote lines, or what the program printed."""
        def value(text: str) -> str:
            given = words_of([finding.ran, finding.expected])
            return _joined(_WORD.sub(lambda word: word[0] if word[0] in given else self._any(word),
                                     text))

        verb, _, rest = finding.happened.partition(" ")
        return replace(
            finding, places=(), details=(), trace="", message=self.prose(finding.message),
            hint=self.prose(finding.hint), got=value(finding.got),
            happened=f"{verb} {self.prose(rest)}".strip())

    def prose(self, text: str) -> str:
        """Mask a sentence of ours. A plain word is the student's only inside quotation marks."""
        def word(found: re.Match[str]) -> str:
            is_plain = found[0].isalpha() and found[0].islower() and found[0].isascii()
            is_called = text[found.end():found.end() + 1] == "("
            return found[0] if is_plain and not is_called and found[0] not in self._said else (
                self._any(found))

        text = _ADDRESS.sub(lambda one: HIDDEN if any(map(self._is_own, _WORD.findall(
            one[0].rpartition(".")[0]))) else one[0], text)
        text = _QUOTED.sub(lambda quoted: _WORD.sub(self._any, quoted[0]), text)
        return _joined(_WORD.sub(word, text))

    def _any(self, word: re.Match[str]) -> str:
        return self._names.get(word[0]) or (HIDDEN if word[0] in self._said else word[0])

    def _code(self, text: str) -> str:
        return _WORD.sub(lambda word: self._names.get(word[0], HIDDEN)
                         if self._is_own(word[0]) else word[0], text)

    def _is_own(self, word: str) -> bool:
        return _is_long(word) and word not in self._known


def _is_long(word: str) -> bool:
    """Say whether a word could be a name or an ID."""
    return len(word) >= (6 if word[0].isdigit() else 2) or not word.isascii()


def _joined(text: str) -> str:
    return re.sub(rf"{HIDDEN}(?:[ ,.'’@-]+{HIDDEN})+", HIDDEN, text)
