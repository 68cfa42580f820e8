"""Keeps a check from running student code outside the sandbox, however it was written.

A check's own `python ...` subprocess is confined. Any other way is refused as a fault of the
assignment, which `verify` reports.
"""

import ast
import contextlib
import functools
import math
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from types import FrameType, SimpleNamespace
from typing import Any, NoReturn

from ..feedback.problems import Stopped
from ..model.errors import Failure, GraderFault
from ..sandbox.host import starting
from ..sandbox.host.watchdog import Watchdog, watch_command
from ..sandbox.protocol.requests import Policy
from ..source.file import source_of
from .imitation import CannotImitate
from .workspace import Workspace

_PROCESS_EVENTS = {"os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.startfile"}
_WATCHED_EVENTS = _PROCESS_EVENTS | {"exec", "compile", "os.fork"}
_RUN_AS_MODULES = "flake8 pycodestyle pydocstyle pyflakes pylint mypy pytest".split()
_TELLING = 8  # a longer line that two texts share is no coincidence
_FINDS_NOTHING: Any = SimpleNamespace(find_spec=lambda *_: None)
_active: list["Guard"] = []


@functools.cache
def _listen() -> None:
    """Add the audit hook, which can never be removed, once."""

    def hook(event: str, args: tuple[Any, ...]) -> None:
        if event in _WATCHED_EVENTS and _active and not starting.starting_own_process():
            _active[-1].audit(event, args, sys._getframe().f_back)

    sys.addaudithook(hook)


class Guard:
    """Watches the trusted process while the checks of one submission run."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._settings = workspace.submission.settings
        uploaded = workspace.submission.upload.files.values()
        self._sources = {data.strip() for data in uploaded} - {b""}
        self._folder = f"{workspace.submission.assignment.folder}{os.sep}"
        self._children: list[tuple[subprocess.Popen[Any], Watchdog, str]] = []
        self._compiled_theirs = False
        self.refusal: GraderFault | None = None

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        """Guard the code inside."""
        _listen()
        original = subprocess.Popen.__init__

        @functools.wraps(original)
        def start(process: Any, args: Any, *more: Any, **options: Any) -> None:
            if starting.starting_own_process():
                original(process, args, *more, **options)
            else:
                self._start(functools.partial(original, process), process, args, options)

        _active.append(self)
        sys.path_hooks.insert(0, self._finder)
        known = dict(sys.path_importer_cache)
        setattr(subprocess.Popen, "__init__", start)
        try:
            yield
        finally:
            setattr(subprocess.Popen, "__init__", original)
            _active.pop()
            sys.path_hooks.remove(self._finder)
            for entry in sys.path_importer_cache.keys() - known.keys():
                if sys.path_importer_cache[entry] is _FINDS_NOTHING:
                    del sys.path_importer_cache[entry]
            self.end_children()

    def end_children(self) -> Failure | None:
        """Kill the confined programs that a check started. Say if one had passed a limit."""
        failure = None
        while self._children:
            process, watchdog, command = self._children.pop()
            watchdog.finish()
            process.kill()
            process.wait()
            self.refusal = self.refusal or watchdog.fault
            if watchdog.cause:
                stop = Stopped(watchdog.cause, seconds=watchdog.seconds)
                failure = self._workspace.failure(command, stop)
        return failure

    def audit(self, event: str, args: tuple[Any, ...], caller: FrameType | None) -> None:
        """Refuse an audited event that would run student code here."""
        by_check = caller is not None and caller.f_code.co_filename.startswith(self._folder)
        if event in _PROCESS_EVENTS:
            self._refuse(f"calls {event}")
        elif event == "os.fork":
            self._refuse("starts a copy of the grader (for a timeout, use [limits] seconds)")
        elif event == "exec":
            file = Path(getattr(args[0], "co_filename", "<none>"))
            if file.suffix == ".py" and self._is_students(file):
                self._refuse(f"executes {file.name} itself")
            if file.name.startswith("<doctest "):
                self._refuse("runs doctests other than by doctest.testmod(module)")
            if by_check and self._compiled_theirs:
                self._compiled_theirs = False
                self._refuse("passes the student's text to exec or eval")
        elif not isinstance(args[0], bytes):  # a syntax tree, which could have any origin
            self._compiled_theirs |= by_check
        elif args[1] == "<string>" and args[0].strip() in self._sources:
            self._refuse("passes the student's source to exec or eval")
        elif by_check:
            text = args[0].strip()
            self._compiled_theirs |= self._is_their_text(text) and not self._is_harmless(text)

    def _is_their_text(self, text: bytes) -> bool:
        """Recognise the student's source, even if edited, and what it last returned or printed."""
        bridge = self._workspace.bridge
        said = [bridge.returned, bridge.printed, *bridge.printed.splitlines()]
        theirs = {line.strip() for source in self._sources for line in source.splitlines()}
        return text.decode(errors="replace") in map(str.strip, said) or any(
            len(line) > _TELLING and line in theirs for line in map(bytes.strip, text.splitlines())
        )

    def _is_harmless(self, text: bytes) -> bool:
        """Recognise text that a student only happened to print: the suite's own, or a plain value.

        The solution gets no benefit of the doubt for a value, so that `verify` objects to the eval.
        """
        submission, written = self._workspace.submission, text.decode(errors="replace")
        if submission.upload.files != submission.assignment.solution:
            with contextlib.suppress(Exception):
                ast.literal_eval(written)
                return True
        return any(isinstance(node, ast.Constant) and str(node.value).strip() == written
                   for path in submission.assignment.check_files
                   for node in source_of(path.name, path.read_bytes()).nodes)

    def _finder(self, entry: str) -> Any:
        """Import nothing from a folder of the student's that a suite puts on sys.path."""
        if not self._is_students(Path(entry)):
            raise ImportError(entry)
        return _FINDS_NOTHING

    def _is_students(self, path: Path) -> bool:
        root = Path(os.environ.get("AUTOGRADER_ROOT", "/autograder"))
        places = (self._workspace.scratch.path, root.absolute() / "submission")
        return any(map(Path(os.path.abspath(path)).is_relative_to, places))

    def _refuse(self, what: str) -> NoReturn:
        self.refusal = CannotImitate(
            f"This check {what}, which could run student code outside the sandbox, so it was "
            "refused. Use `import`, student.run_script, or a plain `python FILE` subprocess. A "
            "program that does not run the student's code goes in [suite] trusted_commands."
        )
        raise self.refusal

    def _start(self, popen: Any, process: Any, args: Any, options: dict[str, Any]) -> None:
        words = [os.fsdecode(word) for word in (args if isinstance(args, list | tuple) else [args])]
        if options.get("shell"):
            lexer = shlex.shlex(words[0], posix=True, punctuation_chars=True)
            lexer.whitespace_split = True
            lexer.escape = lexer.escape.replace(os.sep, "")  # on Windows it is part of a path
            line, words = words[0], list(lexer)
            if not words or any(re.fullmatch("[();<>|&]+", word) for word in words) or "$" in line:
                self._refuse(f"starts the shell command {line!r}")
        program = Path(words[0]).name
        if program in self._settings.suite.trusted_commands:
            with starting.own_process():
                return popen(args, **options)  # type: ignore[no-any-return]
        arguments = self._python_arguments(program, words)
        limits, scratch = self._settings.limits, str(self._workspace.scratch.path)
        self._workspace.scratch.adopt()
        policy: Policy = {
            **self._workspace.submission.sandbox.policy, "role": "command", "folder": scratch,
            "memory_mb": limits.memory_mb, "cpu_seconds": math.ceil(limits.seconds) + 5,
        }
        options.update(shell=False, executable=None, cwd=scratch, env=starting.environment())
        for stream in ("stdin", "stdout", "stderr"):
            if options.get(stream) is None:
                options[stream] = subprocess.DEVNULL
        with starting.own_process():
            popen([*starting.command(policy), *arguments], **options)
        watchdog = watch_command(process, self._workspace.scratch, limits.seconds, limits.memory_mb)
        self._children.append((process, watchdog, shlex.join(["python", *arguments])))

    def _python_arguments(self, program: str, words: list[str]) -> list[str]:
        if program.endswith(".py"):
            arguments = words
        elif program in _RUN_AS_MODULES:  # they load plugins that a student's file can name
            arguments = ["-m", program, *words[1:]]
        elif re.fullmatch(r"python[\d.]*(\.exe)?", program):
            arguments = words[1:]
            while arguments and arguments[0] in ("-u", "-B", "-E", "-I", "-s"):
                arguments.pop(0)
        else:
            arguments = []
        if not arguments or arguments[0].startswith("-") and arguments[0] not in ("-c", "-m"):
            self._refuse(f"starts the program {shlex.join(words)!r}")
        # The suite may know the student's file by its path on Gradescope.
        staged = {Path(name).name: name for name in self._workspace.scratch.names}
        return [staged.get(Path(word).name, word) if word.endswith(".py") else word
                for word in arguments]
