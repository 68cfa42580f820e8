"""Words what went wrong in student code for a beginner, at the student's own line."""

import ast
import contextlib

from .error_hints import hint_for
from .finding import Finding, Place
from .problems import Frame, Raised, Stopped
from .text import clip, points

_LOOP_HINT = "look for a loop whose condition never becomes false. What changes on each pass?"
_INPUT_HINT = "nobody is at the keyboard during grading. Use the values that are passed in."
# cause: (what happened, hint, topic)
_STOPS = {
    "stuck": ("did not finish within the time limit of {seconds} s", _LOOP_HINT, "Endless loop"),
    "slow": (
        "was too slow: the calls of this check passed their time limit of {seconds} s",
        "look for sleep(), or for a loop that does far more work than it needs to.", "Too slow",
    ),
    "memory": (
        "ran out of memory", "look for a loop that keeps adding to a list or a string.",
        "Runs out of memory",
    ),
    "output": ("kept printing output and was stopped", _LOOP_HINT, "Endless printing"),
    "disk": (
        "wrote more files than the limit allows", "look for a loop that writes to a file.",
        "Fills the disk",
    ),
    "asking": (
        "kept asking for input when there was none, and was stopped",
        "a loop around input() with a bare `except:` never ends once the input has run out.",
        "Keeps asking for input",
    ),
    "exit": ("ended the whole program with an exit", "use return to leave a function.", "Exits"),
    "crash": (
        "crashed the Python interpreter",
        "remove any use of ctypes, signals or sys.setrecursionlimit.", "Crashes Python",
    ),
    "size": (
        "gave back more data than the limit allows", "return only what is asked for.",
        "Returns too much",
    ),
    "garbled": (
        "interfered with the grader's connection to it",
        "remove code that touches the grader's files or internals.", "Disturbs the grader",
    ),
}


class Explainer:
    """Knows the student's source, so that it can quote it."""

    def __init__(self, files: dict[str, bytes]) -> None:
        self._files = files

    def explain(self, subject: str, problem: Raised | Stopped) -> Finding:
        """Return the finding for `subject`, such as a call, having met `problem`."""
        if isinstance(problem, Stopped):
            what, hint, topic = _STOPS[problem.cause]
            what = what.format(seconds=points(problem.seconds))
        elif problem.kind == "SystemExit":
            what, hint, topic = _STOPS["exit"]
        elif problem.kind == "EOFError":
            what, hint, topic = "called input() and waited for typing", _INPUT_HINT, "Calls input"
        else:
            kind = clip(problem.kind, 60)
            message = "" if kind == "RecursionError" else clip(problem.message, 300)
            what = f"raised {kind}" + (f": {message.rstrip('.')}" if message else "")
            hint, topic = hint_for(kind, problem.message), f"Raises {kind}"
        return Finding(ran=subject, happened=what, places=self.places(problem), hint=hint,
                       topic=topic)

    def places(self, problem: Raised | Stopped) -> tuple[Place, ...]:
        """Return the line to show for a problem, if there is one."""
        frame = self._frame(problem)
        return (self.place(*frame),) if frame else ()

    def place(self, file: str, line: int, function: str = "") -> Place:
        """Return a line of one of the files."""
        source = self._files[file].splitlines()[max(line - 1, 0):line]
        text = clip(b"".join(source).decode("utf-8-sig", "replace").strip(), 160)
        return Place(file, line, text, "" if function.startswith("<") else clip(function, 60))

    def _frame(self, problem: Raised | Stopped) -> Frame | None:
        """Return the frame to show. It must be the same in every run."""
        frames = [frame for frame in problem.frames if frame[0] in self._files]
        cause = problem.cause if isinstance(problem, Stopped) else problem.kind
        if cause == "slow":
            return None
        if cause == "RecursionError":  # the last frame is only where room ran out
            frames = [frame for frame in frames if frames.count(frame) > 1][:1] or frames
        in_a_loop = cause in ("stuck", "memory", "output", "disk")
        # Where in a loop the code was caught is chance, so the loop itself is named.
        for kind in (ast.While, ast.For) if in_a_loop else ():
            for file, line, function in frames:
                if loops := [loop for loop in self._loops(file, kind) if line in loop]:
                    return file, loops[0].start, function
        return frames[-1] if frames else None

    def _loops(self, file: str, kind: type[ast.While | ast.For]) -> list[range]:
        with contextlib.suppress(SyntaxError, ValueError):
            return [
                range(node.lineno, (node.end_lineno or 0) + 1)
                for node in ast.walk(ast.parse(self._files[file]))
                if isinstance(node, kind)
            ]
        return []
