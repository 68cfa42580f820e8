"""The moves of a game, to show before the fault that they led to."""

from dataclasses import replace

from autograder.api import Failure, Finding

MOVES_SHOWN = 10


class Story:
    """The moves of a game so far."""

    def __init__(self) -> None:
        self._moves: list[tuple[str, str]] = []
        self.stage = "Round 1"

    def add(self, move: str) -> None:
        """Record a move, unless it only repeats the last."""
        if self._moves[-1:] != [(self.stage, move)]:
            self._moves.append((self.stage, move))

    def told(self, finding: Finding) -> Finding:
        """Return the finding with the latest moves before it."""
        if not self._moves:
            return finding
        lines = [f"    {stage}: {move}" for stage, move in self._moves[-MOVES_SHOWN:]]
        heading = "The last moves:" if len(self._moves) > MOVES_SHOWN else "The moves so far:"
        return replace(finding, message="\n".join([heading, *lines, finding.message]).rstrip())

    def failure(self, finding: Finding) -> Failure:
        """Return the failure for a finding that follows these moves."""
        return Failure(self.told(finding))
