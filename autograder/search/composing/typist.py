"""Answers a program's prompts as it runs, and learns from each run which answers end a loop."""

import contextlib
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from pathlib import Path

from ..forms import NUMBER, Form
from ..tape import RULED_OUT, STEP
from .file_generator import FileGenerator
from .lives import long_use

MOST_ANSWERS = 40
_FURTHER = 3  # an edit of a case that ends may have to go further, as to play with 100 sticks
_SELDOM = 12
_FIRST_TURNS = 5  # so many runs have these that only what a menu always tests is left
Answer = tuple[Form, Hashable]  # a prompt, and the word that was typed or how the text was odd


@dataclass
class Experience:
    """How often each answer was given, was its prompt's last, and led straight back to it."""

    given: Counter[Answer] = field(default_factory=Counter)
    last: Counter[Answer] = field(default_factory=Counter)
    brief: Counter[Answer] = field(default_factory=Counter)
    asked: Counter[Form] = field(default_factory=Counter)
    repeated: set[Form] = field(default_factory=set)  # the prompts that come again in a run
    passed: dict[Form, list[str]] = field(default_factory=dict)  # the texts that led on
    # Which of its words each answer to a prompt is compared with, in turn, in every run.
    sought: dict[Form, dict[int, set[object]]] = field(default_factory=dict)

    def right_answer(self, form: Form, turn: int) -> str:
        """Return the word that counts at just this turn, as in a quiz, or else ""."""
        turns = self.sought.get(form, {})
        own = turns.get(turn, set())
        varies = len({frozenset(turns[at]) for at in range(_FIRST_TURNS) if at in turns}) > 1
        return min(map(str, own - set.intersection(*turns.values())), default="") if varies else ""

    def is_hard(self, form: Form) -> bool:
        """Say whether a prompt refuses nearly all that is typed, as one for a password does."""
        return 0 < len(self.passed.get(form, ())) * _SELDOM < self.asked[form]


def _choice_in(form: Form) -> Form:
    """Return the part of a typed line that chooses from a menu."""
    return next((one.parts[0] for one in form.readings if one.commands), form.as_read)


def commands_of(form: Form) -> list[int | None]:
    """Return the place of each word that a prompt offers, and None for any of them."""
    return [None, *range(len(_choice_in(form).words))]


def is_menu(form: Form) -> bool:
    """Say whether a prompt offers several things to do."""
    return len((choice := _choice_in(form)).words) > 2 and "closed" in choice.marks


class Typist:
    """Types for one case. If `may_end`, the program provides for the end of the input.

    If it `takes_steps`, each command is a step of a life, as a call of a method would be.
    """

    def __init__(self, generator: FileGenerator, experience: Experience, may_end: bool,
                 takes_steps: bool) -> None:
        self._generator, self._tape, self._known = generator, generator.tape, experience
        self._may_end, self._takes_steps = may_end, takes_steps
        self._answers: list[Answer] = []
        self._last: str | None = None  # the latest text, if it could be typed again in any case
        self._typed: dict[str, Form] = {}
        self._plans: dict[Form, list[int | None]] = {}

    @property
    def is_spent(self) -> bool:
        """Whether it has given all the answers that one case may have."""
        return len(self._answers) >= MOST_ANSWERS * (_FURTHER if self._tape.is_edited else 1)

    def answer(self, form: Form) -> str | None:
        """Return the typing for one input(). A prompt that comes again is left after a while."""
        tape, generator, known, choice = self._tape, self._generator, self._known, _choice_in(form)
        if self.is_spent:
            return None
        if form not in self._plans:
            self._plans[form] = self._plan(form, choice)
        step = (self._plans[form].pop(0),) if self._plans[form] else ()
        if self._takes_steps and (choice.words or form.words) and form in known.repeated:
            step = tape.draw((form, STEP), lambda: step)
        should_end = not step
        if step and step[0] is not None:
            tape.plan_picks(choice, [step[0]])
        if should_end and known.is_hard(form) and (taken := tape.draw(
            (form, "passed"), lambda: (tape.chance.pick(known.passed[form]),) * tape.chance(0.8)
        )):
            return self._note(form, (form, "passed"), taken[0], False)
        if (right := known.right_answer(form, sum(one is form for one, _ in self._answers))) and (
            generator.is_right(form)
        ):
            return self._note(form, (form, right.lower()), right, False)
        for left in reversed(range(8)):
            files, start = dict(generator.files), tape.mark()
            is_eof = self._may_end and tape.sometimes((form, "eof"), 0.3)
            text = None if is_eof else generator.text(form)
            key = form, text and (_word_in(text, form, choice) or tuple(
                way for _, way in tape.odd_since(start)))
            ends = (known.last[key] + 0.5) / (known.given[key] + 1)
            if not left or files != generator.files or tape.chance(
                0.05 + (ends if should_end else 1 - ends)
            ) or not tape.rewind(start):
                break
        for name in generator.files.keys() - files.keys():  # the program is about to open it
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(generator.files[name], "utf-8")
        return self._note(form, key, text, not tape.odd_since(start) and files == generator.files)

    def _note(self, form: Form, key: Answer, text: str | None, is_plain: bool) -> str | None:
        if self._answers and self._answers[-1][0] is not form:
            self._note_passed()
        self._answers.append(key)
        self._generator.added += self._tape.is_full and "stored" in form.uses and (
            form is next(one for one, _ in self._answers if "stored" in one.uses))
        self._last = text if is_plain else None
        self._known.asked[form] += key[1] != "passed"
        self._typed[(text or "").lower()] = form
        with contextlib.suppress(TypeError, ValueError):
            self._generator.hold_to_rules(form, float(text or "") if NUMBER in form.parts else text)
        return text

    def _note_passed(self) -> None:
        if self._last is not None:
            self._known.passed.setdefault(self._answers[-1][0], []).append(self._last)

    def _plan(self, form: Form, choice: Form) -> list[int | None]:
        """Return a place among the menu's words, or None, for each answer before the last.

        A session that shows much often begins by adding several things, and ends by looking.
        """
        tape, chance, known = self._tape, self._tape.chance, self._known
        is_long = len(choice.words) > 2 and not tape.small
        middle: list[int | None] = [None] * chance.between(0, tape.longest * (1 + is_long) + 1)
        if not is_long or not is_menu(form) or chance(0.3) and not tape.is_full:
            return middle
        keys = [(form, str(word).lower()) for word in choice.words]
        stay = [at for at, key in enumerate(keys) if 2 * known.last[key] < known.given[key]]
        looks = [at for at in stay if 2 * known.brief[keys[at]] > known.given[keys[at]]]
        work = [at for at in stay if at not in looks] or stay
        if not work:
            return middle
        if tape.is_full:
            adds = [chance.pick(work[:1] * 4 + work)]
            return [*adds * chance.between(4, 7),
                    *long_use(work + looks, adds, chance.between(4, 7), chance),
                    *chance.shuffled(looks)[:3] * 2]
        first = [chance.pick(work[:1] * 2 + work)] * chance.between(1, 3)
        return [*first, *middle[:tape.longest + 1], *chance.shuffled(looks)[:2]]

    def learn_words(self, sought: dict[str, list[str | int]]) -> None:
        """Take a prompt's words from a run, if the source does not show how to get past it."""
        for text, form in self._typed.items():
            new = [one for one in sought.get(text, ()) if str(one).lower() not in self._typed]
            if not (form.words or form.parts or form.met):
                form.words += [one for one in new if isinstance(one, str)]
            if self.is_spent and form is self._answers[-1][0] and not (
                "sized" in form.marks or form.readings
            ):
                known = self._known.passed.setdefault(form, [])  # as for a secret number
                known += sorted({str(one) for one in new if isinstance(one, int)} - {*known})

    def learn_key(self, equalled: list[set[object]]) -> None:
        """Note the words that the code compared after each answer."""
        turns = Counter[Form]()
        for (form, _), some in zip(self._answers, equalled):
            if words := some.intersection(form.as_read.words):
                known = self._known.sought.setdefault(form, {})
                known[turns[form]] = words & known.get(turns[form], words)
            turns[form] += 1

    def finish(self) -> None:
        """Note what came of the answers."""
        answers = self._answers
        if not self.is_spent:
            self._note_passed()
        repeated = {form for form, count in Counter(one for one, _ in answers).items() if count > 1}
        self._known.repeated |= repeated
        for form, last in dict(answers).items():
            if last == ("malformed",) and form in repeated:
                self._tape.oddities.append((form, RULED_OUT))  # it passed, where others did not
        self._known.given.update(answers)
        self._known.last.update({key[0]: key for key in answers}.values())
        self._known.brief.update(key for key, after in zip(answers, answers[1:])
                                 if after[0] is key[0])


def _word_in(text: str, form: Form, choice: Form) -> str:
    """Return the word of the code's own that a text is or begins with, or else ""."""
    word = (text.split() or [""])[0] if choice.whole in form.readings else text
    return word.lower() if word.lower() in (
        str(one).lower() for one in (*form.words, *choice.words)) else ""
