"""Words a fault in a game: the moves that led to it, the student's line, and a hint."""

from collections.abc import Sequence

from autograder.api import Failure, Raised, Student

MOVES_SHOWN = 10


class Story:
    """The moves of a game so far."""

    def __init__(self, student: Student) -> None:
        self._student = student
        self._moves: list[tuple[str, str]] = []
        self.stage = "Round 1"

    def add(self, move: str) -> None:
        """Record a move, unless it only repeats the last."""
        if self._moves[-1:] != [(self.stage, move)]:
            self._moves.append((self.stage, move))

    def before(self, text: str) -> str:
        """Return the latest moves, and then `text`."""
        lines = [f"    {stage}: {move}" for stage, move in self._moves[-MOVES_SHOWN:]]
        heading = "The last moves:" if len(self._moves) > MOVES_SHOWN else "The moves so far:"
        return "\n".join([heading, *lines, text]) if lines else text

    def failure(self, facts: str, hint: str, topic: str, place: str = "") -> Failure:
        """Return a failure that follows these moves."""
        text = "\n".join(filter(None, [facts, place, f"Hint: {hint}"]))
        return Failure(self.before(text), topic=topic)

    def error(self, subject: str, problem: Raised | BaseException) -> Failure:
        """Return the failure for an exception or a hang that follows these moves."""
        failure = self._student.failure(subject, problem)
        return Failure(self.before(str(failure)), topic=failure.topic)

    def quote(self, frames: Sequence[tuple[str, int, str]]) -> str:
        """Return the place and text of the innermost of the student's frames."""
        if not frames:
            return ""
        file, line, function = frames[-1]
        source = b"".join(self._student.source(file).splitlines()[line - 1:line])
        inside = "" if function.startswith("<") else f", in {function[:60]}"
        text = source.decode("utf-8-sig", "replace").strip()[:160]
        return f"{file}, line {line}{inside}:\n    {text}"
