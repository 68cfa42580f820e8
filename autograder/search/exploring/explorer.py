"""The search: draws cases, and edits its way to the branches and boundaries that they miss."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from ...cases.case import Case
from ...cases.compare import Comparison
from ...cases.observation import Observation
from ...cases.snapshot import TOO_LARGE
from ...cases.values import parts
from ..composing.composer import Composer
from ..composing.generator import Unfit
from ..composing.subject import Subject
from ..composing.typist import is_menu
from ..conventions.shown import prose_of
from ..conventions.waivers import rules_out_bad_input
from ..forms import Form
from ..tape import FULL, RULED_OUT, Chance, Entry, Oddity, Tape
from ..task.late_steps import before_last_moves
from ..task.returned_objects import with_questions
from ..task.stated import SPEAKS_OF_OTHERS, margins_in, promises_error, says
from ..task.target import Program
from ..versions.probes import Branch, Place, Site
from ..versions.solution_versions import Version, Versions
from .edits import edits_towards, near_misses
from .non_answers import gives_too_little, why_no_answer
from .refusals import TOO_LONG, is_raised_outright, may_go, past, refusal, ways_to_guards

# Budgets. Work is counted in steps, so that every machine makes the same cases.
_SAMPLES, _SAMPLE_WORK, _SWEEP_WORK = 400, 1500, 2000
_STEERING_WORK, _ODDITY_TRIES, _ODDITY_WORK = 1500, 14, 1200
_STATEMENTS = 10_000  # of one case. That leaves time for a student's slower way
_MANY_STATEMENTS = 300_000  # where even the smallest cases need more
_HEAVY = 100_000  # plain recursion takes about as many calls as its answer counts
_MODEST, _FULL_LIVES = 200, 80
_FEWEST_CLEAR = 5
_VERDICTS = 4  # code with no more answers than this judges texts, so any text is a fair input
_LAST_RESORTS = ("empty", "size", "missing", "misnamed", "other type", "one word",
                 "malformed", "any words")
_INVALID = ("malformed", "no number", "other type", "other", "other sign", "size", "any words",
            "below", "above", "breach")
_ANY_OTHER = r"\banything (but|else|other|except)|\bany other (answer|input|choice|word|text)"
_ALL_LINES = (r"\b(number of|how many|counts?( the)?|last \w+) lines|\blines, words"
              r"|line (count|number)|^cop(y|ies)\b")
_OF_NO_TEXT = r"\b(an|the) empty \w+ (gives|returns|has)\b"
_OF_RECORDS = r"per line|each line (has|holds|is|contains)|no (blank|empty)|first line"
_TOO_LITTLE: Oddity = (Form(), "answer below 0")
_NEAR = (-1, 0, 1)
_CLOSE = "could answer otherwise through float error"


@dataclass(frozen=True, eq=False)
class Trial:
    """A case that the solution answers, and how it got there."""

    case: Case
    seen: Observation
    entries: list[Entry]
    branches: frozenset[Branch]
    features: frozenset[object]  # its branches, its boundaries, and how often its loops ran
    compared: tuple[tuple[Site, Any, Any], ...]
    ticks: int
    found: frozenset[Place]
    decided: frozenset[Branch]
    state: int  # of its objects, at its end
    oddities: frozenset[Oddity] = frozenset()

    @property
    def is_full(self) -> bool:
        """Whether it is a long life of one object, a long session with a menu, or a large graph."""
        return (FULL, True) in self.entries[:1]


def _is_owed(oddity: Oddity, trial: Trial, program: Program) -> bool:
    """Say whether the solution provides for an oddity, though with no branch of its own."""
    form, way = oddity
    if way == "no number" and not form.marks.isdisjoint(("isdigit", "isnumeric", "isdecimal")):
        return True
    if way == "empty" and any("file" in one.marks for one in form.wholes[:2]) and (
        says(_ALL_LINES, program.text) and not says(_OF_RECORDS, program.text)
    ):
        return not trial.seen.last.raised
    if way in ("below", "above") and form.marks & {"its day", "its month"}:
        return trial.seen.last.returned == "false"  # the calendar refuses it, as it does 31 June
    if way == "size":
        return "measured" in form.marks
    if way == "empty" and {"closed", "typed"} <= form.marks and not form.whole:
        return says(f"{_ANY_OTHER}|exactly one of", program.text) and not trial.seen.last.raised
    if way == "empty" and "pieces" in form.marks and form.depth == 1 and (
        "typed" not in form.marks and says(_OF_NO_TEXT, program.text)
    ):
        return not trial.seen.last.raised
    if way == "other" and not trial.seen.last.raised and (
        "has a default" in form.marks or says(_ANY_OTHER, program.text)
    ):
        return True
    error = trial.seen.last.raised
    is_alone = len(trial.case.steps) == 1 and trial.oddities == {oddity}
    return bool(error and is_alone and promises_error(way, program.text)
                and not is_raised_outright(error, program))


def _stay_below(trial: Trial) -> None:
    """Try nothing larger where one number gave more than can be kept. Such runs are very slow."""
    numbers = [(abs(value), form) for form, value in trial.entries
               if type(value) is int and isinstance(form, Form)]
    size, form = max(numbers, key=lambda one: one[0], default=(0, Form()))
    if size > _MODEST and _is_too_large(trial):
        form.too_large = size


def _is_too_large(trial: Trial) -> bool:
    return any(TOO_LARGE in one.returned for one in trial.seen.effects)


def branches_of(trials: Iterable[Trial]) -> frozenset[Branch]:
    """Return all that some cases reach."""
    return frozenset().union(*(one.branches for one in trials))


def _count_answers(trials: list[Trial]) -> int:
    return len({repr(one.seen.last) for one in trials})


def _verdict(trial: Trial) -> str:
    return trial.seen.last.returned + trial.seen.last.printed


def _is_malformed(trial: Trial) -> bool:
    return any(way in ("malformed", "other type") for _, way in trial.oddities)


def _just(left: float, right: float, margins: set[float]) -> float:
    """Return how far apart two numbers may be, for one to be only just larger.

    Floats must get between 24.9 and 25, where a student's two ranges may leave a gap.
    `margins` are the tiny numbers that the task names. One that it does not name is free.
    """
    if tiny := margins & {left, right}:
        return min(tiny) / 2
    size = max(abs(left), abs(right), 1)
    return min(0.09 if size < 1000 else 1, size / 50) if float in (type(left), type(right)) else 1


class Explorer:
    """`left_out` has the reason for each case that students cannot fairly be given."""

    def __init__(self, subject: Subject, versions: Versions) -> None:
        self.subject, self.versions, self.chance = subject, versions, Chance()
        self._program = subject.program
        self.trials: list[Trial] = []
        self.left_out: dict[Case, str] = {}
        self.ambiguous: list[Trial] = []  # left out only because a right answer could differ
        self.keeps_ambiguous = self._is_settled = False
        self._is_stuck = False  # the last run never got past a prompt
        self.near_misses: list[Trial] = []
        self.best: dict[object, Trial] = {}  # the smallest with each feature
        self.allowed: dict[Oddity, Trial] = {}
        self._ordinary: Container[object] = self.best.keys()  # reached without the oddity on trial
        self._well_formed: frozenset[Branch] = frozenset()  # reached with no malformed text
        self._opened: dict[str, set[Branch]] = {}  # what each way of being odd first led to
        self._refused: set[Oddity] = set()  # let in only for the error that they lead to
        self._offered: dict[Oddity, None] = {}
        self._known: dict[Case, Trial | None] = {}
        self._most, self.has_drawn = _STATEMENTS, False
        self._margins = margins_in(self._program.text)
        self._is_all_valid = rules_out_bad_input(prose_of(self._program.text))
        self._failures = Counter[object]()
        self.comparison = Comparison(self._program.task.rules, {})
        self._optional = set() if says(SPEAKS_OF_OTHERS, self._program.text) else versions.optional

    def explore(self) -> None:
        """Draw ordinary cases first, and unusual ones only for the code that those do not reach."""
        self.has_drawn = True
        self._sample(_SAMPLES // 5, small=True)
        if not self.trials and TOO_LONG in self.left_out.values():
            self._most, self._known, self.left_out = _MANY_STATEMENTS, {}, {}
            self._sample(8, small=True)
        self._sample(_SAMPLES)
        self._sweep()
        self.steer()
        self._fill()
        for _ in range(3):
            if not self._try_oddities():
                break
            self._sample(_SAMPLES * 2 // 3)
            self.steer()
        self._drop_needless_oddities()
        self.steer(is_last_try=True)
        self._try_near_misses()
        # Where the clear cases leave the work undone, the others stay, with a warning.
        missed = {site for one in self.ambiguous for site, outcome in one.branches
                  if outcome is None and (site, None) not in self.best}
        self.keeps_ambiguous = bool(self.ambiguous and (
            missed or len(self.trials) < _FEWEST_CLEAR
            or _count_answers(self.trials) == 1 < _count_answers(self.trials + self.ambiguous)))
        for trial in self.ambiguous * self.keeps_ambiguous:
            self._known[trial.case] = self._keep(trial)
            self.left_out.pop(trial.case, None)
        if self.keeps_ambiguous:
            self._failures.clear()
            self.steer()

    def while_work(self, most: float, count: int = 10**9) -> Iterator[int]:
        """Count turns, until so much more work is done."""
        end = self.versions.work + most * (2 if self._program.task.kind == "class" else 1)
        for turn in range(count):
            if self.versions.work >= end:
                return
            self.versions.work += 0.2  # even a case that was seen before costs something
            yield turn

    def _sample(self, count: int, small: bool = False) -> None:
        for _ in self.while_work(_SAMPLE_WORK * count / _SAMPLES, count):
            self.play([], small=small)

    def _fill(self) -> None:
        """Draw large cases."""
        can_fill = self._program.task.kind == "class" or self.subject.takes_edges or any(
            map(is_menu, self.subject.flow.asks.values()))
        for _ in self.while_work(_SAMPLE_WORK, _FULL_LIVES * can_fill):
            self.play([(FULL, True)])

    def _sweep(self) -> None:
        """Count upwards for a verdict that few numbers get, as Armstrong numbers do."""
        answers = Counter(map(_verdict, self.trials))
        asked = {tuple(key for key, value in one.entries if type(value) is int)
                 for one in self.trials}
        if len(answers) > _VERDICTS or len(asked) != 1 or len(forms := asked.pop()) != 1:
            return
        usual = []
        for number in self.while_work(_SWEEP_WORK, 1000):
            count = len(self.trials)
            if (trial := self.play([(forms[0], number)])) and self.trials[count:] and (
                answers[_verdict(trial)] * 5 > answers.total()
            ):
                usual.append(trial)
        self.thin_out(usual)

    def _try_oddities(self) -> bool:
        before = len(self.allowed)
        for is_last_resort in (False, True):
            self._ordinary = set(self.best)
            waiting = [one for one in self._offered if one not in self.allowed
                       and (one[1] in _LAST_RESORTS) == is_last_resort]
            for turn in self.while_work(_ODDITY_WORK, len(waiting) * _ODDITY_TRIES):
                if (oddity := waiting[turn % len(waiting)]) not in self.allowed:
                    self.play([], oddity, small=turn < len(waiting) * _ODDITY_TRIES // 2)
        self._ordinary = self.best.keys()
        return len(self.allowed) > before

    def _provides_for(self, oddity: Oddity, trial: Trial, ordinary: Container[object]) -> bool:
        """Say whether the solution has code for an oddity, that `ordinary` cases do not reach."""
        if oddity[1] in _INVALID and self._is_all_valid:
            return False
        new = {one for one in trial.branches if one not in ordinary}
        if [way for _, way in trial.oddities] == [oddity[1]]:  # one guard may serve several inputs
            new |= trial.branches.intersection(self._opened.get(oddity[1], ()))
        if oddity[1] == "repeated":  # which is always fair, and may yet get a test to turn
            new |= {(site, way) for site, way in trial.branches
                    if way is not None and (site, not way) not in ordinary}
        if new & self._optional:  # past the last `elif`, later tests fall as they may
            new = {one for one in new if one[1] is None}
        return bool(new) or _is_owed(oddity, trial, self._program)

    def _drop_needless_oddities(self) -> None:
        """An oddity may have been let in by luck, on a branch that other cases reach too."""
        for oddity in sorted(self.allowed, key=lambda one: one[1] not in _LAST_RESORTS):
            odd = [one for one in self.trials if oddity in one.oddities]
            rest = [one for one in self.trials + self.ambiguous if oddity not in one.oddities]
            reached = branches_of(rest)
            self._opened[oddity[1]] = set(reached) - branches_of(
                one for one in rest if all(way != oddity[1] for _, way in one.oddities))
            owed = [one for one in odd if self._provides_for(oddity, one, reached)]
            if not owed:
                del self.allowed[oddity]
                self.drop(odd)
            elif oddity[1] in ("below", "above") and all(
                one.seen.last.raised and one.branches <= reached for one in owed
            ):
                self._refused.add(oddity)
        formed = [one for one in self.trials if not _is_malformed(one)]
        if len({*map(_verdict, formed)}) > _VERDICTS:
            self._well_formed = branches_of(formed)
        self.drop(list(filter(self._slips_through, self.trials)))
        self._is_settled = True

    def _slips_through(self, trial: Trial) -> bool:
        """Say whether the solution takes a bad input for a good one, as `int(" 7")` does."""
        return not trial.seen.last.raised and (
            _is_malformed(trial) and trial.branches <= self._well_formed
            or not self._refused.isdisjoint(trial.oddities))

    def drop(self, dropped: list[Trial], for_good: bool = True) -> None:
        """Forget cases. Unless that is `for_good`, they may be drawn again."""
        self._known |= dict.fromkeys(one.case for one in dropped)
        for case in () if for_good else {one.case for one in dropped}:
            del self._known[case]
        gone = set(dropped)
        rest, self.trials = [one for one in self.trials if one not in gone], []
        self.best.clear()
        for trial in rest:
            self._keep(trial)

    def thin_out(self, trials: list[Trial], needed: Iterable[Trial] = ()) -> None:
        """Forget many like cases, but for those with a feature of their own."""
        kept = {*needed, *self.best.values()}
        self.drop([one for one in trials if one not in kept], for_good=False)

    def _try_near_misses(self) -> None:
        """If there are just two answers, edit cases with the rarer one until it turns."""
        answers = Counter(_verdict(one) for one in self.trials if not one.oddities)
        if self._program.task.kind == "class" or len(answers) > 2 or {*answers} <= {"false"}:
            return
        rare = "true" if answers["true"] and not 0 < answers["false"] * 3 < answers["true"] else (
            min(answers, key=answers.__getitem__))
        parents = sorted((one for one in self.trials if _verdict(one) == rare
                          and not one.oddities), key=lambda one: one.case.size)
        seen = Counter[str]()
        tapes = (entries for one in self.chance.shuffled(parents[len(parents) // 2:])
                 for entries in near_misses(one.entries, self.chance, seen))
        for _, entries in zip(self.while_work(_STEERING_WORK, _SAMPLES), tapes):
            if (trial := self.play(entries)) and _verdict(trial) != rare:
                self.near_misses.append(trial)

    def steer(self, is_last_try: bool = False) -> None:
        """Work towards each comparison being just false, exactly met and just true.

        The last try is longer, and only for those that have always fallen one way.
        """
        moves = self._moves(is_last_try)
        for _ in self.while_work(_STEERING_WORK * (1 + 2 * is_last_try)):
            if next(moves, None) is None:
                return

    def _moves(self, is_last_try: bool) -> Iterator[bool]:
        for _ in range(8 * (1 + is_last_try)):
            closest: dict[Site, list[tuple[float, int, Any, Any]]] = {}
            for at, trial in enumerate(self.trials):
                for site, left, right in trial.compared:
                    gap = 1 if isinstance(left, str) else abs(left - right)
                    closest.setdefault(site, []).append((gap, at, left, right))
            for site, found in closest.items():
                if is_last_try and (isinstance(found[0][2], str) or (
                    ((site, True) in self.best) == ((site, False) in self.best)
                )):
                    continue
                found.sort(key=lambda one: (
                    one[0], len(self.trials[one[1]].entries) * is_last_try, one[1]))
                goals = (0,) if isinstance(found[0][2], str) else _NEAR
                for goal in ((site, "at", one) for one in goals):
                    effort = goal, found[0][0]  # getting closer earns new tries
                    if goal not in self.best and self._failures[effort] < 2 + 4 * is_last_try:
                        self._failures[effort] += 1
                        _, at, left, right = self.chance.pick(found[:6])
                        yield from self._approach(self.trials[at], left, right, goal)

    def _approach(self, trial: Trial, left: Any, right: Any, goal: Any) -> Iterator[bool]:
        def gap_after(entries: list[Entry]) -> float | None:
            found = self.play(entries)
            gaps = [one - other for site, one, other in (found.compared if found else ())
                    if site == goal[0] and not isinstance(one, str)]
            return min(gaps, key=lambda gap: abs(gap - aim), default=None)

        aim = goal[2] * (_just(left, right, self._margins) / 2
                         if float in (type(left), type(right)) else 1)
        for _ in edits_towards(trial.entries, left, right, aim, self.chance, gap_after,
                               self.subject.numbers):
            if goal in self.best:
                return
            yield True

    def goals(self) -> set[object]:
        """Return the branches and boundaries that some case has reached."""
        return {one for one in self.best if isinstance(one, tuple) and one[1] != "rounds"}

    def smallest(self) -> list[Trial]:
        """Return the smallest case for each feature, in an order that no hash decides."""
        best = set(self.best.values())
        return sorted((one for one in self.trials if one in best), key=lambda one: one.case.size)

    def differs(self, trial: Trial, version: Version) -> bool:
        """Say whether a version would fail a case."""
        seen = self.versions.run(version, trial.case, 20 * trial.ticks + 2000)
        return self.comparison.mismatch(trial.case, trial.seen, seen) is not None

    def is_open(self, trial: Trial) -> bool:
        """Say whether code that chooses otherwise, as in a tie, would fail a case."""
        versions, other = self.versions, self.versions.other_way
        return bool(other and self.differs(trial, other)) or any(
            versions.run(versions.plain, one, _MANY_STATEMENTS).last.returned == "false"
            for one in before_last_moves(self._program, trial.case))

    def add(self, case: Case, is_drawn: bool = False) -> Trial | None:
        """Run a case that the instructor wrote, or that a strategy drew. Keep it if usable."""
        most = _MANY_STATEMENTS // (3 if is_drawn else 1)
        try:
            seen = self.versions.run(self.versions.watched, case, most)
        except ImportError as error:  # of a docstring's example
            self.left_out[case] = f"cannot import {error.name}"
            return None
        if why := refusal(self._program, case, seen)[1] or _CLOSE * (
            is_drawn and self.versions.probe.close_call
        ):
            self.left_out[case] = why
            return None
        return self._keep(self._trial(case, seen, []))

    def play(self, entries: list[Entry], oddity: Oddity | None = None,
             small: bool = False) -> Trial | None:
        """Run the case that begins with these choices. Keep it if students may be given it."""
        return self.play_tape(Tape(self.chance, self.allowed, entries, oddity, small))

    def play_tape(self, tape: Tape, pause: Callable[[int], None] = lambda _: None) -> Trial | None:
        """Before each step and each typed line, `pause` hears the place on the tape."""
        def after(count: int) -> None:
            if count in composer.starts:
                pause(composer.starts[count])

        composer, versions = Composer(self.subject, tape), self.versions
        try:
            case = composer.case()
        except (Unfit, RecursionError):
            return None
        if case in self._known and not self.subject.flow.asks:
            return self._known[case]
        drawn, most = case, self._most + 150 * len(case.text) + 40_000 * ("range(" in case.text)
        ask = None if case.typed else lambda _: self._answer(composer, pause)
        versions.probe.notes_sought = not self.trials or self._is_stuck  # to get past a prompt
        seen = versions.run(versions.watched, case, most, ask, after)
        case, self._is_stuck = composer.finish(case, seen), composer.typist.is_spent
        composer.typist.learn_words(versions.probe.sought)
        composer.typist.learn_key(versions.probe.equalled)
        self._offered |= tape.offered
        if case in self._known:
            return self._known[case]
        self._known[drawn] = self._known[case] = None
        at, why = refusal(self._program, case, seen)
        if composer.files and self.subject.flow.asks:
            seen = versions.run(versions.watched, case, most)  # a file came with the typing
            at, why = refusal(self._program, case, seen)
        for turn in range(4):
            if why and may_go(self._program, case, at):  # go on past that step
                if not tape.oddities:
                    self.left_out.setdefault(case.cut(at + 1), why)
                case = past(self._program, case, seen, at, is_last=turn == 3)
                seen = versions.run(versions.watched, case, most)
                at, why = refusal(self._program, case, seen)
        if not why and (fuller := with_questions(self._program, case, seen)) != case:
            case, seen = fuller, versions.run(versions.watched, fuller, most)
            at, why = refusal(self._program, case, seen)
        tape.oddities += [_TOO_LITTLE] * gives_too_little(self._program, case, seen)
        trial = replace(self._trial(case, seen, tape.entries), oddities=frozenset(tape.oddities))
        self._known[drawn] = self._known[case] = kept = self._judged(trial, tape, why)
        return kept

    def _answer(self, composer: Composer, pause: Callable[[int], None]) -> str | None:
        asks, place = self.subject.flow.asks, self.versions.probe.asking
        form = asks.get(place) or asks.get(place[-2:]) or asks.setdefault(
            (0, 0), Form(kind="str", marks={"filled"}))
        self.versions.probe.equalled.append(set())
        try:
            pause(len(composer.tape.entries))
            return composer.typist.answer(form)
        except Unfit:
            composer.tape.oddities.append((form, RULED_OUT))
            return None

    def _judged(self, trial: Trial, tape: Tape, why: str) -> Trial | None:
        odd = [one for one in dict.fromkeys(tape.oddities) if one not in self.allowed]
        is_close = self.versions.probe.close_call
        if not why and self._is_heavy(trial):
            why = "gives too large an answer"
            _stay_below(trial)
        elif not why:
            why = why_no_answer(self._program, trial.case, trial.seen, {
                site[1:] for site, outcome in trial.branches if outcome is None})
        if odd and not why and not self._is_settled:
            if odd[1:] or odd[0][1] == RULED_OUT or not self._provides_for(
                odd[0], trial, self._ordinary
            ):
                return None
            self.allowed[odd[0]] = trial
            self._opened.setdefault(odd[0][1], set()).update(
                one for one in trial.branches if one not in self._ordinary)
        elif odd or self._slips_through(trial):
            return None
        if not why and not self.keeps_ambiguous and (is_close or self.is_open(trial)):
            why = _CLOSE if is_close else "makes a choice that the task leaves open, as in a tie"
            self.ambiguous.append(trial)
        if why:
            self.left_out.setdefault(trial.case, why)
            return None
        return self._keep(trial)

    def _keep(self, trial: Trial) -> Trial:
        self.trials.append(trial)
        for feature in trial.features:
            if feature not in self.best or trial.case.size < self.best[feature].case.size:
                self.best[feature] = trial
        return trial

    def _trial(self, case: Case, seen: Observation, entries: list[Entry]) -> Trial:
        probe = self.versions.probe
        branches = frozenset(probe.outcomes | {(site, None) for site in (
            *probe.counts, *ways_to_guards(self._program, seen))})
        boundaries = {(site, "at", 0 if left == right else None if isinstance(left, str)
                       or abs(left - right) > _just(left, right, self._margins)
                       else 1 if left > right else -1)
                      for site, left, right in probe.compared}
        rounds = {(site, "rounds", min(count, 4)) for site, count in probe.counts.items()}
        return Trial(case, seen, entries, branches, branches | rounds | {
            one for one in boundaries if one[2] is not None}, tuple(probe.compared), probe.ticks,
            frozenset(probe.found), frozenset(probe.decided), self.versions.state())

    def _is_heavy(self, trial: Trial) -> bool:
        """Say whether an answer is too long to read, or could take a right but plain way long."""
        if not trial.entries or self._most > _STATEMENTS:
            return False
        asked = max((abs(one) for key, one in trial.entries
                     if type(one) is int and isinstance(key, Form) and "stated" not in key.marks),
                    default=0)
        is_text = self._program.task.kind == "script" or bool(trial.case.typed)
        is_slow = asked > _MODEST and trial.ticks > 150 + 20 * len(trial.entries)
        return is_slow or _is_too_large(trial) or any(
            len(one.returned + one.printed) > 1000 + 5000 * is_text and asked > 5
            or asked > 12 and len(one.returned) > 5 and any(
                type(part) is int and abs(part) > max(_HEAVY, asked ** 3)
                for part in parts(one.value)) for one in trial.seen.effects)
