"""Words what went wrong in student code for a beginner, at the student's own line."""

import ast

from ...feedback import topics
from ...feedback.error_hints import hint_for
from ...feedback.finding import Finding, Place
from ...feedback.problems import Frame, Raised, Stopped
from ...feedback.text import clip, points
from ...feedback.topics import Topic
from ..file import source_of
from .error_causes import Causes

_LOOP_HINT = "look for a loop whose condition never becomes false. What changes on each pass?"
_SLEEP_HINT = ("this loop calls sleep(), and that time counts. Take the pause out. If it still "
               "does not finish, check that the loop's condition can become false.")
_WORK_HINT = ("look for work that is done far more often than it needs to be, a list that grows "
              "while a loop goes through it, or a call that waits, such as sleep() or mainloop().")
_RECURSION_HINT = ("the function keeps calling itself. Check that each call comes closer to the "
                   "case that ends it, and that the same answer is not worked out many times.")
_INPUT_HINT = ("nobody is there to answer input(). A function gets its values from its "
               "parameters, and importing a file must not ask for any.")
_GIVEN_HINT = ("that file comes with the assignment, so look at what your code gives it: the "
               "values, their kinds and their order.")
# cause: (what happened, hint, topic)
_STOPS = {
    "stuck": ("did not finish within the time limit of {seconds} s", _LOOP_HINT,
              Topic("endless_loop", "Endless loop")),
    "slow": (
        "was too slow: the calls of this check passed their time limit of {seconds} s",
        "look for sleep(), or for a loop that does far more work than it needs to.",
        Topic("too_slow", "Too slow"),
    ),
    "memory": (
        "ran out of memory",
        "look for a loop that keeps adding to a list or a string, or for one very large value.",
        Topic("out_of_memory", "Runs out of memory"),
    ),
    "output": ("kept printing output and was stopped", _LOOP_HINT,
               Topic("endless_printing", "Endless printing")),
    "disk": (
        "wrote more files than the limit allows", "look for a loop that writes to a file.",
        Topic("fills_disk", "Fills the disk"),
    ),
    "asking": (
        "kept asking for input when there was none, and was stopped",
        "a loop around input() with a bare `except:` never ends once the input has run out.",
        topics.KEEPS_ASKING,
    ),
    "exit": ("ended the whole program with an exit", "use return to leave a function.",
             Topic("exits", "Exits")),
    "crash": (
        "crashed the Python interpreter",
        "remove any use of ctypes, signals or sys.setrecursionlimit. If you have none, tell the "
        "course staff.", Topic("crashes_python", "Crashes Python"),
    ),
    "size": (
        "gave back more data than the limit allows", "return only what is asked for.",
        Topic("returns_too_much", "Returns too much"),
    ),
    "garbled": (
        "interfered with the grader's connection to it",
        "remove code that touches the grader's files or internals.",
        Topic("disturbs_grader", "Disturbs the grader"),
    ),
}


class Explainer:
    """Knows the student's source, so that it can quote it. `at_home` is for check.py."""

    def __init__(self, files: dict[str, bytes], at_home: bool = False) -> None:
        self._files = files
        self._at_home = at_home
        self._causes = Causes(files, at_home)

    def explain(self, subject: str, problem: Raised | Stopped) -> Finding:
        """Return the finding for `subject`, such as a call, having met `problem`."""
        places = self.places(problem)
        details: tuple[str, ...] = ()
        if isinstance(problem, Stopped):
            what, hint, topic = _STOPS[problem.cause]
            what = what.format(seconds=points(problem.seconds))
            hint = self._stop_hint(problem, places) or hint
        elif problem.kind == "SystemExit":
            what, hint, topic = _STOPS["exit"]
        elif problem.kind == "EOFError" and problem.message in ("", "EOF when reading a line"):
            what, hint = "called input() and waited for typing", _INPUT_HINT
            topic = topics.CALLS_INPUT
        else:
            kind = clip(problem.kind, 60)
            message = "" if kind == "RecursionError" else clip(problem.message, 300)
            what = f"raised {kind}" + (f": {message.rstrip('.')}" if message else "")
            hint, topic = self._error_hint(problem, places), topics.raises(kind)
            if places and (inner := self._given_file(problem)):
                details = (f"The error came from inside {inner}, which that line uses.",)
        return Finding(ran=subject, happened=what, places=places, details=details, hint=hint,
                       topic=topic)

    def _given_file(self, error: Raised) -> str:
        """Return the file that raised, if it is the assignment's and not the student's."""
        file = error.frames[-1][0] if error.frames and error.kind != "RecursionError" else ""
        return "" if file in self._files else clip(file, 60)

    def _error_hint(self, error: Raised, places: tuple[Place, ...]) -> str:
        place = places[0] if places else Place("", 0)
        if not self._given_file(error):
            cause = self._causes.hint(error, place.file, place.text)
        else:  # advice about the line that raised would be read as advice about the student's
            cause = self._causes.hint(error, "", "") or (_GIVEN_HINT if places else "")
        return cause or hint_for(error.kind, error.message, self._at_home)

    def _stop_hint(self, stop: Stopped, places: tuple[Place, ...]) -> str:
        """Blame a loop's condition only where there is a loop that has one."""
        line = places[0].text if places else ""
        if stop.cause == "memory":
            return self._causes.hint(Raised("MemoryError"), "", line)
        if stop.cause == "stuck" and places and self._sleeps(places[0]):
            return _SLEEP_HINT
        if stop.cause not in ("stuck", "output") or not places or line.startswith("while"):
            return ""
        functions = [(file, name) for file, _, name in stop.frames if not name.startswith("<")]
        if len(functions) - len(set(functions)) > 2:
            return _RECURSION_HINT
        return _WORK_HINT if stop.cause == "stuck" else "print less, or outside the loop."

    def _sleeps(self, loop: Place) -> bool:
        """Say whether a `while` loop begins at this place, and calls sleep()."""
        tree = self._causes.trees.get(loop.file)
        return any(isinstance(part, ast.Call) and ast.unparse(part.func).split(".")[-1] == "sleep"
                   for node in (ast.walk(tree) if tree else ())
                   if isinstance(node, ast.While) and node.lineno == loop.line
                   for part in ast.walk(node))

    def places(self, problem: Raised | Stopped) -> tuple[Place, ...]:
        """Return the line to show for a problem, if there is one."""
        frame = self._frame(problem)
        return (self.place(*frame),) if frame else ()

    def place(self, file: str, line: int, function: str = "") -> Place:
        """Return a line of one of the files."""
        lines = source_of(file, self._files[file]).lines
        text = clip("".join(lines[max(line - 1, 0):line]).strip(), 160)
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
        tree = self._causes.trees.get(file)
        return [range(node.lineno, (node.end_lineno or 0) + 1)
                for node in (ast.walk(tree) if tree else ()) if isinstance(node, kind)]
