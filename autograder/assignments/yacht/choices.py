"""Phase 4: compares what the interface tells YachtApp with the button that was clicked."""

from functools import partial
from typing import Any, NamedTuple

from crashes import with_slip
from rollcheck.places import mark
from rules import CATEGORIES

from autograder.api import Finding, Student, show

INTERFACE = ("yachtgui.py", "GraphicsInterface")


class Press(NamedTuple):
    """A click on a button, and what the waiting method should then return."""

    button: str
    method: str
    choice: list[int] | int


class Choices:
    """Explains a game that went wrong. It never ends one, since only the window is graded."""

    def __init__(self, student: Student) -> None:
        self._student, self._mark = student, partial(mark, student, *INTERFACE)
        self.wrong: Finding | None = None
        self._press: Press | None = None
        self._is_lasting = False

    def pressed(self, button: str, method: str, choice: list[int] | int) -> None:
        """Record a click that should end the wait in `method`."""
        self._press = Press(button, method, choice)

    def returned(self, method: str, value: Any) -> None:
        """Record what a method returned."""
        press, self._press = self._press, None
        if self.wrong:
            return
        if press is None or press.method != method:
            self.wrong = Finding(
                ran=method, happened=f"returned {show(value)} before any button was clicked",
                hint=f"{method} must wait for a click, in mainloop() or wait_variable(), and only "
                "then return.", topic="Does not wait for a click", places=self._mark(method),
            )
        elif _sorted(value) != press.choice:
            hint, topic = _lesson(press, value)
            self.wrong = with_slip(self._student, Finding(
                ran=f"After a click on {press.button}, {method}", got=show(value),
                expected=str(press.choice), hint=hint, topic=topic, places=self._mark(method),
            ), INTERFACE[0], method)
            self._is_lasting = method == "chooseCategory"  # it may show only in a later round

    def went_well(self) -> None:
        """Forget an odd choice that did no harm, since the window is right."""
        self._press = None
        if not self._is_lasting:
            self.wrong = None

    def cut_short(self) -> Finding | None:
        """Return the finding for a program that ended before it had answered a click."""
        if not self._press:
            return None
        button, method, choice = self._press
        zero = f" {button} is category 0. In a condition, 0 counts as false." if choice == 0 else ""
        return Finding(
            ran=f"After a click on {button}, the program", happened="ended",
            expected=f"{method} to return {choice}", topic="The window closes too soon",
            hint=f"this click must end only the wait, not the program.{zero}",
        )

    def unanswered(self, running: list[str]) -> Finding | None:
        """Return the finding for a click that left its method among those `running`."""
        if not self._press or self._press.method not in running:
            return None
        return Finding(
            ran=self._press.method, topic="A button does not end the wait",
            happened=f"was still waiting after a click on {self._press.button}",
            hint=f"a click on {self._press.button} must end the wait. Look at that button's "
            "command, and at what the wait is waiting for. A command is a function, not a call "
            "of one.",
        )


def _sorted(value: Any) -> Any:
    plain = type(value) in (list, tuple, set) and all(type(item) is int for item in value)
    return sorted(value) if plain else value


def _lesson(press: Press, value: Any) -> tuple[str, str]:
    if press.method == "chooseDice":
        return ("after Roll, chooseDice returns the positions, 0 to 4, of the dice that are not "
                "held. After Score, it returns [].", "The window re-rolls the wrong dice")
    hint = "each button must report its own category, as an int counted from 0."
    if value == CATEGORIES[-1]:
        # For the last category but one, both mistakes give this answer.
        ask = "Does yours count from 1? Or is" if press.choice == CATEGORIES[-2] else "Is"
        hint += (f" {ask} its command a lambda made in a loop? That sees only the loop's last "
                 "value. functools.partial keeps each one.")
    return hint, "A button stands for the wrong category"
