"""Phase 4: plays a game in the student's window with real clicks."""

import re
import time
from collections.abc import Generator
from typing import Any, NoReturn

from games import POSITIONS, Roll, Round
from rules import NAMES, Card
from story import Story
from view import Difference, Point, View, Wanted, difference, read_view

from autograder.api import Display, Failure, NeedsReview, Raised, Stopped, Student, expose

COMMAND = "python yachtgui.py"
GAME_SECONDS = 120  # room for the slowest animations that the rules allow
FROZEN_SECONDS = 5
# A wrong view gets both this long and this many looks to come right. A busy machine slows the
# looks as much as it slows the window.
PATIENCE_SECONDS, PATIENCE_LOOKS = 3, 100
STEADY_LOOKS = 3
ENDING_SECONDS = 0.6  # longer than an animation, during which nothing is active either
PICTURED_ROUND = 8
# Tk's words for what works on Windows or macOS only.
OTHER_PLATFORM = re.compile(r'"zoomed"|bitmap ".*" not defined|bad attribute|color name "system',
                            re.I)
Script = Generator[Wanted, View, View]


class _Finished(BaseException):
    """Ends the student's program once the game is played."""


def check_game(student: Student, game: list[Round]) -> None:
    """Pass if the window shows and allows the right things through a whole game."""
    with Display() as display:
        player = Player(student, display, game)
        student.restart(seconds=GAME_SECONDS, display=display.name)
        try:
            student.module("window_probe").run(
                expose(player, "face", "look", "error", "frozen"), FROZEN_SECONDS
            )
        except _Finished:
            return
        except Failure:
            raise
        except SystemExit:
            raise player.ended_early() from None
        except (Exception, Stopped) as error:
            raise player.crashed(error) from None
        else:
            raise player.ended_early()
        finally:
            student.restart()


class Player:
    """Is called by the probe with each view of the window, and clicks when it is right."""

    def __init__(self, student: Student, display: Display, game: list[Round]) -> None:
        self._student, self._display, self._game = student, display, game
        self._story = Story(student)
        self._roll = game[0].rolls[0]
        self._rolled: set[int] = set()
        self._seen: set[str] = set()
        self._error: Raised | None = None
        self._view: View | None = None
        self._script = self._play()
        self._await(next(self._script))

    def _await(self, wanted: Wanted) -> None:
        self._wanted, self._view = wanted, None
        self._looks = self._steady_looks = 0
        self._began = self._steady_since = 0.0

    def face(self, position: int) -> int:
        """Decide one die. A held die that is rolled all the same shows another face."""
        self._rolled.add(position)
        value = self._roll.values[position]
        return value if position in self._roll.positions else value % 6 + 1

    def error(self, kind: str, message: str, frames: Any) -> None:
        """Keep an exception that tkinter swallowed, in case it explains a stalled game."""
        self._error = self._error or Raised(kind, message, frames)

    def frozen(self, frames: Any) -> None:
        """End a program that no longer lets its window handle events."""
        own = tuple(frame for frame in frames if frame[0] == "yachtgui.py")
        stop = Stopped("stuck", own)  # the grader's words for it name the loop
        place = str(self._student.failure(COMMAND, stop)).splitlines()[1:-1]
        raise self._story.failure(
            f"{COMMAND} stopped answering clicks for {FROZEN_SECONDS} s.",
            "a window works only while your code waits in mainloop() or wait_variable(). Wait in "
            "one of those, not in a loop of your own, and check that each loop can end.",
            "The window freezes", "\n".join(place),
        )

    def look(self, report: Any) -> None:
        """Take one view, and make the next move if the window is ready for it."""
        *parts, frames = report
        view, now = read_view(*parts), time.monotonic()
        self._seen |= view.parts()
        self._began = self._began or now
        self._looks += 1
        if view != self._view:
            self._view, self._steady_looks, self._steady_since = view, 0, now
        self._steady_looks += 1
        if found := difference(view, self._wanted, self._seen):
            if self._looks > PATIENCE_LOOKS and now - self._began > PATIENCE_SECONDS:
                self._give_up(found, frames)
        elif self._steady_looks >= STEADY_LOOKS and (
            self._wanted.active or now - self._steady_since > ENDING_SECONDS
        ):
            self._await(self._script.send(view))

    def ended_early(self) -> Failure:
        """Explain a program that ended by itself."""
        if self._error:
            return self._story.error("A command or a timer of your window", self._error)
        if not self._wanted.active:
            hint = ("after round 13 the window must stay open. Let playAgain wait for a click on "
                    "a button such as Quit.")
        else:
            hint = ("chooseDice and chooseCategory must wait for a click, and no click may end "
                    "the program. The file must end by running YachtApp(GraphicsInterface()).run()"
                    ", as the starter does.")
        return self._story.failure(
            f"{COMMAND} ended; expected it to wait in {self._wanted.method}.", hint,
            "The window closes too soon",
        )

    def crashed(self, error: BaseException) -> BaseException:
        """Explain an exception that ended the program, or a limit that it passed."""
        failure = self._story.error(COMMAND, error)
        facts = str(failure).rpartition("\nHint: ")[0]
        if self._student.has("graphics.py") and b"graphics" in self._student.source("yachtgui.py"):
            self._student.attach(self._display.screenshot())
            return NeedsReview(f"{facts}\nHint: this may be because the grader uses its own "
                               "button.py and cdieview.py, which are not the textbook's.")
        if failure.topic == "Raises TclError" and OTHER_PLATFORM.search(str(error)):
            return NeedsReview(f"{facts}\nHint: the grader runs on Linux, where this may not "
                               "work. Remove it and upload again to be graded at once.")
        if isinstance(error, ModuleNotFoundError) and "'graphics'" in str(error):
            return self._story.failure("yachtgui.py imports graphics, which was not uploaded.",
                                       "upload graphics.py with your other files.",
                                       "graphics.py is missing")
        return failure

    def _play(self) -> Script:
        card = Card()
        for number, (rolls, category) in enumerate(self._game, start=1):
            self._story.stage = f"Round {number}"
            for count, roll in enumerate(rolls[:2], start=1):
                wanted = Wanted("chooseDice", ["Roll", "Score"], roll.values,
                                [] if count == 1 else None, card.total())
                view = yield wanted
                self._story.add(f"roll {count} showed {roll.values}")
                if number == 2 and count == 1:  # hold a die only to see it let go again
                    view = yield from self._hold([2], view, wanted)
                    view = yield from self._hold([], view, wanted)
                if count == len(rolls):
                    self._press("Score", view)
                    break
                kept = [at for at in POSITIONS if at not in rolls[count].positions]
                view = yield from self._hold(kept, view, wanted)
                if number == PICTURED_ROUND:
                    self._student.attach(self._display.screenshot())
                self._press("Roll", view, rolls[count])
            still_open = [name for name, points in zip(NAMES, card.boxes) if points is None]
            view = yield Wanted("chooseCategory", still_open, rolls[-1].values, None, card.total())
            if len(rolls) == 3:
                self._story.add(f"roll 3 showed {rolls[2].values}")
            card.fill(category, rolls[-1].values)
            self._press(NAMES[category], view, self._game[number % len(self._game)].rolls[0])
        yield Wanted("playAgain", [], None, None, card.total())
        if not self._student.module("window_probe").has_method("close"):
            raise Failure("yachtgui.py has no class GraphicsInterface with a method close.\nHint: "
                          "YachtApp calls close() when the player leaves. Add that method.",
                          topic="The window has no close")
        self._student.note(f"The grader played all {len(self._game)} rounds and scored "
                           f"{card.total()}. The picture shows round {PICTURED_ROUND}.")
        raise _Finished

    def _hold(self, positions: list[int], view: View, wanted: Wanted) -> Script:
        for position in sorted(set(positions) ^ set(view.held())):
            held = sorted(set(view.held()) ^ {position})
            purpose = "hold it" if position in held else "let it go"
            self._click(view.dice[position].point, f"the die at position {position}, to {purpose}")
            view = yield wanted._replace(held=held)
        return view

    def _press(self, name: str, view: View, then: Roll | None = None) -> None:
        if then:
            self._roll, self._rolled = then, set()
        self._click(next(button.point for button in view.buttons if button.name == name), name)

    def _click(self, point: Point | None, what: str) -> None:
        assert point  # or the view would not have been right
        self._story.add(f"clicked {what}")
        self._error = None
        self._display.click(*point)

    def _give_up(self, found: Difference, frames: Any) -> NoReturn:
        self._student.attach(self._display.screenshot())
        if self._error:
            raise self._story.error("A command or a timer of your window", self._error)
        functions = [function for _, _, function in frames]
        rolled, free = sorted(self._rolled), self._roll.positions
        if "__init__" in functions and not rolled and "dice" in self._seen:
            found = Difference("It is still inside __init__, so the game never began.",
                               "__init__ must build the window and return. Wait for clicks only "
                               "in chooseDice, chooseCategory and playAgain.", "Waits in __init__")
        elif not found.topic:
            raise NeedsReview(
                "Your window opened, but the grader could not play in it.\n"
                + self._story.before(f"{found.facts}\nHint: to be graded at once, {found.hint}")
            )
        elif len(free) < len(POSITIONS) and rolled != free and (
            rolled or "chooseCategory" in functions
        ):
            found = Difference(f"Roll re-rolled the dice at positions {rolled}; expected {free}.",
                               "after Roll, chooseDice returns the positions, 0 to 4, of the dice "
                               "that are not held.", "The window re-rolls the wrong dice")
        raise self._story.failure(
            f"{self._story.stage}: the game should be waiting in {self._wanted.method}. "
            + found.facts, found.hint, found.topic,
            f"It is waiting at {self._story.quote(frames)}" if frames else "",
        )
