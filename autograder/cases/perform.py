"""Performs cases in this process, and observes them. The worker and check.py both use it."""

import atexit
import builtins
import contextlib
import gc
import importlib
import io
import itertools
import os
import random
import re
import sys
import tempfile
import threading
import time
import traceback
import weakref
from collections.abc import Callable, Iterable, Iterator
from types import FrameType, ModuleType
from typing import IO, Any, NoReturn

from ..feedback.problems import Cause, Frame, Raised
from ..source.running import run_main, want
from . import pictures
from .aliases import aliases
from .case import Case
from .clock import Clock
from .observation import BUDGET, Effect, Observation, Stop
from .snapshot import is_own_object, snapshot
from .step import Step, step_of
from .streams import MOST_PRINTED, Ask, Streams
from .values import unpacked
from .workplace import Workplace

_MOST_HALTS = 20  # of one step, before it is clear that the code catches them all
_MOST_PRINTS = 2000
_LATE_DESCRIPTORS = (32, 40, 48)  # the lowest free one is always taken, and the sandbox allows 64
_UNCHANGING = frozenset({int, float, str, bool, bytes, type(None)})


class Halt(BaseException):
    """Ends a step that would go on for ever."""


class Performer:
    """Use it in a `with`. `folder` is the current folder, and a scratch one: writes are undone.

    `load` imports a module, and `program` executes a script's file in a namespace. With
    `most_lines`, the lines of each step are counted, and it is stopped after so many. With
    `fresh`, each case loads the folder's modules anew, as a script always does. Code can catch
    a `Halt`, so `give_up` may end the process in its place. `on_error` sees each error first.
    Unless code is to run `as_it_is`, sleep() returns at once, and no window opens.
    """

    def __init__(
        self, folder: str, load: Callable[[str], ModuleType] = importlib.import_module,
        program: Callable[[str, dict[str, Any]], None] | None = None, *, most_lines: int = 0,
        fresh: bool = False, watch_files: bool = True, descriptors: bool = False,
        as_it_is: bool = False, budget: int = BUDGET,
        give_up: Callable[[Observation, Cause], None] | None = None,
        on_error: Callable[[BaseException], object] | None = None,
    ) -> None:
        self._folder, self._load, self._program = folder, load, program or self._run_file
        self._most_lines, self._fresh, self._budget = most_lines, fresh, budget
        self._give_up, self._on_error = give_up, on_error
        self._sleep = time.sleep if as_it_is else _no_wait
        self._has_display = as_it_is and "DISPLAY" in os.environ
        self._start = os.path.join(folder, "")
        self._stack = contextlib.ExitStack()
        self._files: list[IO[bytes]] = [
            self._stack.enter_context(tempfile.TemporaryFile(buffering=0))
            for _ in range(2 * descriptors)]
        self._workplace = Workplace(
            folder, [os.path.basename(str(file.name)) for file in self._files]
        ) if watch_files else None
        self._seed = random.seed
        self._at_exit: list[Callable[[], object]] = []
        self._known = {"__main__"}  # modules that are not the folder's
        self._had_own_data = False  # code may read a supplied file just once, and keep it
        self._clock, self._loads_the_date = Clock(), True  # so too with the date, until it is seen
        # Of the case that is running:
        self.objects: dict[str, Any] = {}  # the code's own, by variable
        self._effects: list[Effect] = []
        self._streams = Streams("", None, self._halt, [])
        self._stop: Stop | None = None
        self._lines_left = self._halts = 0
        self._path: set[int] = set()
        self._chance: object = None  # as the last step left it

    def __enter__(self) -> "Performer":
        def seed(a: Any = None, version: int = 2) -> None:
            if a is not None and not _is_the_time(a):  # or a grade would be left to chance
                self._seed(a, version)

        def register(function: Any, /, *args: Any, **keywords: Any) -> Any:
            if not sys._getframe(1).f_code.co_filename.startswith(self._start):
                return register_for_real(function, *args, **keywords)
            self._at_exit.append(lambda: function(*args, **keywords))
            return function

        register_for_real = atexit.register
        for module, name, other in ((random, "seed", seed), (time, "sleep", self._sleep),
                                    (atexit, "register", register), (os, "_exit", _leave)):
            self._stack.callback(setattr, module, name, getattr(module, name))
            setattr(module, name, other)
        if not self._has_display:
            pictures.watch()
        if self._workplace:
            self._stack.callback(self._workplace.restore)
        return self

    def __exit__(self, *_: object) -> None:
        self.objects = {}  # they may hold open files
        if self._had_own_data:
            self._forget_modules()
        self._stack.close()

    def observe(self, case: Case, ask: Ask | None = None,
                after: Callable[[int], None] | None = None) -> Observation:
        """Take a case's steps. `ask` gets each prompt after the typing has ended, and answers.

        `after` hears how many steps are done, at the start and after each.
        """
        with self._clock.showing(case.now) if case.now else contextlib.nullcontext():
            return self._observe(case, ask, after or (lambda _: None))

    def _observe(self, case: Case, ask: Ask | None, after: Callable[[int], None]) -> Observation:
        self._effects, self._stop, self.objects = [], None, {}
        has_own_data = bool(self._workplace and self._workplace.replaces(case.files)
                            or case.now and self._loads_the_date)
        if self._fresh or case.program or has_own_data or self._had_own_data:
            self._forget_modules()
        self._had_own_data = has_own_data
        _close_abandoned_files()
        if self._workplace:
            self._workplace.prepare(case.files)
        names = self._names(case)
        self._loads_the_date &= not case.now or self._clock.reads > 0
        pictures.reset(program=bool(case.program))
        self._seed(case.seed)
        if numpy := sys.modules.get("numpy.random"):
            numpy.seed(case.seed)
        self._chance = _state_of_chance()
        self._streams = Streams(case.typed, ask, self._halt, self._files if case.program else [])
        with self._streams.installed():
            if case.program:
                self._take(lambda effect: self._run(case.program, effect))
            after(0)
            for step in () if case.program else map(step_of, case.steps):
                effect = self._take_step(step, names)
                if self._stop or effect.raised and step.name:  # later steps would need that name
                    break
                after(len(self._effects))
        return Observation(tuple(self._effects), self._stop)

    def _names(self, case: Case) -> dict[str, Any]:
        """Import. What a module does as it loads is no part of a case."""
        names: dict[str, Any] = {name: unpacked(text, False) for name, text in case.values}
        count = len(sys.modules)
        self._streams = Streams("", None, self._halt, [])
        tracer = sys.gettrace()
        for line in case.imports:
            module = line.removeprefix("import ")
            want(module, re.findall(rf"\b{re.escape(module)}\.(\w+)", " ".join(case.steps)))
            match line.split():
                case ["import", name] if "." not in name and name in sys.modules:
                    names[name] = self._load(name)
                case words:
                    with self._streams.installed(), contextlib.suppress(Halt):
                        self._seed(case.seed)
                        if words[:-1] == ["import"] and "." not in words[1]:
                            names[words[1]] = self._load(words[1])
                        else:
                            exec(line, names)
        if len(sys.modules) != count and self._workplace:
            self._workplace.written(0)
        sys.settrace(tracer)
        self._stop = None
        return names

    def _forget_modules(self) -> None:
        for name in sys.modules.keys() - self._known:
            file = getattr(sys.modules[name], "__dict__", {}).get("__file__") or ""
            if file.startswith(self._start) and not name.startswith(__name__.partition(".")[0]):
                del sys.modules[name]
            else:
                self._known.add(name)

    def _take_step(self, step: Step, names: dict[str, Any]) -> Effect:
        given: dict[str, Any] = {}
        before: dict[str, str] = {}
        value = None

        def work(effect: Effect) -> None:
            nonlocal value
            found = eval(step.compiled, names)
            if step.keys:
                function, *arguments = found
                every = dict(zip(step.keys, arguments))
                given.update((key, one) for key, one in every.items()
                             if type(one) not in _UNCHANGING and not (
                                 is_own_object(one) and any(one is it for it in names.values())))
                before.update((key, snapshot(one, self._budget)) for key, one in given.items()
                              if not isinstance(one, io.TextIOWrapper))  # it may be closed or not
                found = function(*(every[key] for key in every if key.isdigit()),
                                 **{key: every[key] for key in every if not key.isdigit()})
                for file in given.values():
                    if isinstance(file, io.TextIOWrapper) and not file.closed:
                        file.flush()
            if step.name:
                names[step.name] = found
            elif isinstance(found, Iterator) and not hasattr(found, "fileno"):
                effect.listed = True
                found = list(itertools.islice(found, self._budget))
            value = found

        effect = self._take(work)
        if not self._stop:
            self.objects = objects = {name: one for name, one in names.items()
                                      if is_own_object(one)}
            effect.returned = snapshot(value, self._budget)
            effect.objects = {name: effect.returned if one is value else snapshot(one, self._budget)
                              for name, one in objects.items()}
            effect.changed = {key: (text, now) for key, text in before.items()
                              if (now := snapshot(given[key], self._budget)) != text}
            effect.shares = aliases(value, given, objects)
            if objects:
                self._streams.take(Effect(), 0)  # what their properties printed
        return effect

    def _take(self, work: Callable[[Effect], None]) -> Effect:
        """Do one step's work, and record all that any kind of step can do."""
        self._effects.append(effect := Effect())
        self._lines_left, self._path, self._halts = self._most_lines, set(), 0
        tracer = sys.gettrace()
        try:
            try:
                if self._most_lines:
                    self._streams.on_print = self._note_print
                    sys.settrace(self._on_call)
                work(effect)
            finally:
                if self._most_lines or self._stop:
                    sys.settrace(tracer)
        except Halt:
            pass
        except BaseException as error:
            if self._on_error:
                self._on_error(error)
            effect.raised = self._described(error)
            effect.error_classes = tuple(kind.__name__ for kind in type(error).__mro__[:-1])
            effect.error = snapshot(error if is_own_object(error) else None, self._budget)
        if self._workplace:
            effect.files = self._workplace.written(self._budget)
        if self._stop:
            return effect
        with contextlib.suppress(Halt):
            self._streams.take(effect, min(self._budget, MOST_PRINTED))
        before, self._chance = self._chance, _state_of_chance()
        effect.drew = self._chance != before
        effect.pictures = pictures.take()
        effect.path, effect.lines = tuple(sorted(self._path)), self._most_lines - self._lines_left
        return effect

    def _run(self, command: tuple[str, ...], effect: Effect) -> None:
        """Run a script, and end it as `python` would."""
        before = sys.modules["__main__"], sys.argv, sys.path[:], dict(vars(builtins))
        main = sys.modules["__main__"] = ModuleType("__main__")
        path, threads = os.path.join(self._folder, command[0]), set(threading.enumerate())
        vars(main).update(__file__=path, __builtins__=builtins, __annotations__={})
        sys.argv, opened = list(command), weakref.WeakSet[Any]()

        def open_and_note(*args: Any, **keywords: Any) -> Any:
            opened.add(file := before[3]["open"](*args, **keywords))
            return file

        setattr(builtins, "open", open_and_note)
        sys.path.insert(0, os.path.dirname(path))
        try:
            try:
                self._program(command[0], vars(main))
            except SystemExit as leaving:
                if not isinstance(leaving.code, int | None):
                    print(leaving.code, file=sys.stderr)
                effect.exit_code = (leaving.code or 0) % 256 if isinstance(
                    leaving.code, int | None) else 1
            for thread in set(threading.enumerate()) - threads:
                if not thread.daemon:
                    thread.join()
            while self._at_exit:
                self._at_exit.pop()()
            for name in [name for name, one in vars(main).items()
                         if is_own_object(one) and hasattr(type(one), "__del__")]:
                del vars(main)[name]
        finally:
            for file in [*opened]:
                with contextlib.suppress(Exception):
                    file.flush()
            self._at_exit.clear()
            sys.modules["__main__"], sys.argv, sys.path[:] = before[:3]
            vars(builtins).update(before[3])
            os.chdir(self._folder)

    def _run_file(self, file: str, namespace: dict[str, Any]) -> None:
        run_main(os.path.join(self._folder, file), namespace)

    def _on_call(self, frame: FrameType, event: str, value: object) -> Any:
        return self._on_line if frame.f_code.co_filename.startswith(self._start) else None

    def _on_line(self, frame: FrameType, event: str, value: object) -> Any:
        self._path.add(frame.f_lineno or 0)
        self._lines_left -= 1
        if self._lines_left < 0:
            self._halt("stuck")
        return self._on_line

    def _halt(self, cause: Cause) -> NoReturn:
        if not self._stop and self._effects:
            frames = self._own(traceback.walk_stack(sys._getframe()))[::-1][-100:]
            self._stop = Stop(cause, tuple(frames))
            self._streams.take(self._effects[-1], 20_000, cause)
        self._halts += 1
        if self._give_up and (cause == "stuck" or self._halts > _MOST_HALTS):
            if self._workplace:
                self._workplace.written(0)
                self._workplace.restore()
            self._give_up(Observation(tuple(self._effects), self._stop or Stop(cause)), cause)
        if cause != "stuck" and self._stop:  # leave a bare `except:` too, at its first line
            for frame, _ in traceback.walk_stack(sys._getframe()):
                if frame.f_code.co_filename.startswith(self._start):
                    frame.f_trace = _halt_at_a_line
            sys.settrace(lambda *_: None)
        raise Halt

    def _note_print(self) -> None:
        effect = self._effects[-1]
        if len(effect.printed_by) < _MOST_PRINTS:
            for frame in self._own(itertools.islice(traceback.walk_stack(sys._getframe()), 9))[:1]:
                if not effect.printed_by or effect.printed_by[-1][1] != frame:
                    effect.printed_by += ((self._streams.printed, frame),)

    def _own(self, frames: Iterable[tuple[FrameType, int]]) -> list[Frame]:
        return [(frame.f_code.co_filename[len(self._start):].replace(os.sep, "/"), line or 0,
                 frame.f_code.co_name)
                for frame, line in frames if frame.f_code.co_filename.startswith(self._start)]

    def _described(self, error: BaseException) -> Raised:
        try:
            message = str(error)[:2000]
        except BaseException:
            message = ""
        frames = self._own(traceback.walk_tb(error.__traceback__))
        del frames[20:-1]
        return Raised(type(error).__name__, message, tuple(frames))


def _close_abandoned_files() -> None:
    """Files that earlier cases never closed would add up, until the next could open none."""
    for descriptor in _LATE_DESCRIPTORS:
        with contextlib.suppress(OSError):
            os.fstat(descriptor)
            gc.collect()


def _is_the_time(seed: object) -> bool:
    return isinstance(seed, int | float) and 1e9 < seed < 1e20 and any(
        abs(seed // unit - time.time()) < 60 for unit in (1, 10**3, 10**9))


def _state_of_chance() -> object:
    if numpy := sys.modules.get("numpy.random"):
        _, keys, position, *_ = numpy.get_state()
        if position != len(keys):  # as it is after seeding, and before the first draw
            return random.getstate(), int(keys[0]), position
    return random.getstate()


def _halt_at_a_line(frame: FrameType, event: str, value: object) -> Any:
    if event == "line":
        raise Halt
    return _halt_at_a_line


def _no_wait(seconds: float, /) -> None:
    """Refuse what `time.sleep` refuses, and go on. A pause is no part of any case."""
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")


def _leave(status: int = 0) -> NoReturn:
    raise SystemExit(status)
