"""Phase 4: plays a game in the student's window with real clicks."""

import re
from collections.abc import Generator
from dataclasses import replace
from functools import partial
from typing import Any, NoReturn

from choices import Choices
from crashes import Frames, crash, quote
from games import POSITIONS, Round
from rollcheck.places import mark
from rules import NAMES, Card
from story import Story
from view import SHOWN_BY, Point, View, Wanted, difference, read_view

from autograder.api import Display, Failure, Finding, NeedsReview, Raised, Stopped, Student, expose

FILE = "yachtgui.py"
COMMAND = f"python {FILE}"
# All these seconds are the program's own, as the probe counts them. None is the clock's, so a
# busy machine changes no grade.
GAME_SECONDS = 120  # room for the slowest animations that the rules allow
FROZEN_SECONDS = 5
PATIENCE_SECONDS = 4  # for a wrong view to come right
ENDING_SECONDS = 0.6  # longer than an animation, during which nothing is active either
REST_SECONDS = 0.2  # between looks at a window in which nothing was switched or held
STEADY_LOOKS = 3
PICTURED_ROUND = 8
NEVER_WAIT = ("showScorecard", "setDice")
# Tk's words for what works on Windows or macOS only.
OTHER_PLATFORM = re.compile(r'"zoomed"|bitmap ".*" not defined|bad attribute|color name "system',
                            re.I)
DESTROYED = re.compile(r'application has been destroyed|invalid command name "\.|bad window path')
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
                expose(player, "face", "look", "chose", "error", "frozen"), FROZEN_SECONDS
            )
        except _Finished:
            return
        except Failure:
            raise
        except SystemExit:
            raise player.ended_early(student.module("game_probe").last_error()) from None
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
        self._mark = partial(mark, student, FILE, "GraphicsInterface")
        self._story, self._choices = Story(), Choices(student)
        self._roll = game[0].rolls[0]
        self._has_rolled = False
        self._seen: set[str] = set()
        self._error: Raised | None = None
        self._view: View | None = None
        self._script = self._play()
        self._await(next(self._script))

    def _await(self, wanted: Wanted) -> None:
        self._wanted, self._view = wanted, None
        self._steady_looks = 0
        self._waited = self._steady_since = 0.0

    def face(self, position: int) -> int:
        """Decide one die. A held die that is rolled all the same shows another face."""
        self._has_rolled = True
        value = self._roll.values[position]
        return value if position in self._roll.positions else value % 6 + 1

    def chose(self, method: str, value: object) -> None:
        """Take what chooseDice or chooseCategory returned to YachtApp."""
        self._choices.returned(method, value)

    def error(self, kind: str, message: str, frames: Any) -> None:
        """Keep an exception that tkinter swallowed, in case it explains a stalled game."""
        self._error = self._error or Raised(kind, message, frames)

    def frozen(self, frames: Any) -> None:
        """End a program that no longer lets its window handle events."""
        stop = Stopped("stuck", tuple(frame for frame in frames if frame[0] == FILE))
        raise self._story.failure(self._choices.wrong or Finding(
            ran=COMMAND, happened=f"stopped answering clicks for {FROZEN_SECONDS} s",
            places=self._student.failure(COMMAND, stop).findings[0].places,  # they name the loop
            hint="a window works only while your code waits in mainloop() or wait_variable(). Wait "
            "in one of those, not in a loop of your own, and check that each loop can end.",
            topic="The window freezes",
        ))

    def look(self, report: Any) -> float:
        """Take one view, and move if the window is ready. Return the seconds until the next."""
        *parts, frames, seconds = report
        view = read_view(*parts)
        self._seen |= view.parts()
        self._waited += seconds
        if view != self._view:
            self._view, self._steady_looks, self._steady_since = view, 0, self._waited
        self._steady_looks += 1
        if found := difference(view, self._wanted, self._seen):
            if self._waited > PATIENCE_SECONDS:
                self._give_up(found, frames)
        elif self._wanted.active and self._steady_looks < STEADY_LOOKS:
            return 0
        elif self._wanted.active or self._waited - self._steady_since > ENDING_SECONDS:
            self._choices.went_well()
            self._await(self._script.send(view))
        return REST_SECONDS

    def ended_early(self, frames: Frames = ()) -> Failure:
        """Explain a program that ended by itself. `frames` are those of its exit."""
        if finding := self._swallowed() or self._choices.wrong:
            return self._story.failure(finding)
        places = quote(self._student, frames)
        if finding := self._choices.cut_short():
            return self._story.failure(replace(finding, places=places))
        if not self._wanted.active:
            hint = ("after round 13 the window must stay open. Let playAgain wait for a click on "
                    "a button such as Quit.")
        elif self._has_rolled:
            hint = "the program must go on until the player closes the window."
        else:
            hint = ("no game began. The file must end by running "
                    "YachtApp(GraphicsInterface()).run(), as the starter does.")
        return self._story.failure(Finding(
            ran=COMMAND, happened="ended", expected=f"it to wait in {self._wanted.method}",
            places=places, hint=hint, topic="The window closes too soon",
        ))

    def crashed(self, error: BaseException) -> BaseException:
        """Explain an exception that ended the program, or a limit that it passed."""
        student = self._student
        frames = () if isinstance(error, Stopped) else student.module("game_probe").last_error()
        finding = crash(student, COMMAND, error, FILE, frames)
        if student.has("graphics.py") and b"graphics" in student.source(FILE):
            student.attach(self._display.screenshot())
            return self._review(replace(finding, hint="this may be because the grader uses its own "
                                        "button.py and cdieview.py, which are not the textbook's."))
        if finding.cause == "raises:TclError" and OTHER_PLATFORM.search(str(error)):
            return self._review(replace(finding, hint="the grader runs on Linux, where this may "
                                        "not work. Remove it, and upload again to be graded at "
                                        "once."))
        if finding.cause == "raises:TclError" and DESTROYED.search(str(error)):
            finding = replace(finding, details=(), topic="Uses a window after destroy", hint="this "
                              "line uses a window or widget that is gone. Look at your calls of "
                              "destroy(). To end a wait and keep the window, call quit().")
        if isinstance(error, ModuleNotFoundError) and "'graphics'" in str(error):
            finding = Finding(f"{FILE} imports graphics, which was not uploaded.",
                              hint="upload graphics.py with your other files.",
                              topic="graphics.py is missing")
        return self._story.failure(self._choices.wrong or finding)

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
                    self._press("Score", view, [])
                    break
                kept = [at for at in POSITIONS if at not in rolls[count].positions]
                view = yield from self._hold(kept, view, wanted)
                if number == PICTURED_ROUND:
                    for _ in range(3):  # on a busy machine, drawing lags behind the last click
                        view = yield wanted._replace(held=view.held())
                    self._student.attach(self._display.screenshot())
                self._roll = rolls[count]
                self._press("Roll", view, self._roll.positions)
            still_open = [name for name, points in zip(NAMES, card.boxes) if points is None]
            view = yield Wanted("chooseCategory", still_open, rolls[-1].values, None, card.total())
            if len(rolls) == 3:
                self._story.add(f"roll 3 showed {rolls[2].values}")
            card.fill(category, rolls[-1].values)
            self._roll = self._game[number % len(self._game)].rolls[0]
            self._press(NAMES[category], view, category)
        yield Wanted("playAgain", [], None, None, card.total())
        if not self._student.module("window_probe").has_method("close"):
            raise Failure(Finding(
                f"{FILE} has no class GraphicsInterface with a method close.",
                hint="YachtApp calls close() when the player leaves. Add that method.",
                topic="The window has no close",
            ))
        self._student.note(f"The grader played all {len(self._game)} rounds and scored "
                           f"{card.total()}. The picture shows round {PICTURED_ROUND}.")
        raise _Finished

    def _hold(self, positions: list[int], view: View, wanted: Wanted) -> Script:
        for position in sorted(set(positions) ^ set(view.held())):
            held = sorted(set(view.held()) ^ {position})
            purpose = "hold it" if position in held else "let it go"
            self._click(view.dice[position].point, f"the die at position {position}, to {purpose}")
            view = yield wanted._replace(held=held, clicked_a_die=True)
        return view

    def _press(self, name: str, view: View, choice: list[int] | int) -> None:
        self._choices.pressed(name, self._wanted.method, choice)
        self._click(next(button.point for button in view.buttons if button.name == name), name)

    def _click(self, point: Point | None, what: str) -> None:
        assert point  # or the view would not have been right
        self._story.add(f"clicked {what}")
        self._error = None
        self._display.click(*point)

    def _swallowed(self) -> Finding | None:
        if self._error is None:
            return None
        return crash(self._student, "A command or a timer of your window", self._error, FILE,
                     self._error.frames)

    def _review(self, finding: Finding) -> NeedsReview:
        self._student.note(self._story.told(finding))
        return NeedsReview("The grader could not play in your window.")

    def _give_up(self, found: Finding, frames: Any) -> NoReturn:
        self._student.attach(self._display.screenshot())
        if finding := self._swallowed() or self._choices.wrong:
            raise self._story.failure(finding)
        own = [frame for frame in frames if frame[0] == FILE]
        if unanswered := self._choices.unanswered([frame[2] for frame in own]):
            raise self._story.failure(replace(unanswered, places=quote(self._student, own)))
        if any(frame[2] == "__init__" for frame in own) and (
            not self._has_rolled and "dice" in self._seen
        ):
            found = Finding("It is still inside __init__, so the game never began.",
                            hint="__init__ must build the window and return. Wait for clicks only "
                            "in chooseDice, chooseCategory and playAgain.",
                            topic="Waits in __init__")
        elif not found.topic:
            raise self._review(found)
        due = f"{self._story.stage}: the game should be waiting in {self._wanted.method}."
        # The line where it waits is worth showing only if that is the wrong place.
        elsewhere = all(frame[2] != self._wanted.method for frame in own)
        if waits := [frame for frame in own if frame[2] in NEVER_WAIT]:
            found = replace(found, details=(*found.details, f"It is waiting in {waits[0][2]}."),
                            hint=f"{waits[0][2]} must return by itself. Wait for clicks only in "
                            "chooseDice, chooseCategory and playAgain.",
                            topic="Waits in the wrong method")
        places = quote(self._student, own) if elsewhere else self._mark(
            SHOWN_BY.get(found.cause, self._wanted.method))
        raise self._story.failure(replace(found, message=f"{due} {found.message}".strip(),
                                          places=places))
