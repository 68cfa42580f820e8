"""Phase 3: a scripted interface that plays games with YachtApp and stops at the first fault."""

import ast
import importlib
from typing import Any, NamedTuple, NoReturn

from crashes import crash, quote, with_other_slips
from games import Roll, Round
from rules import CATEGORIES, NAMES, Card, named
from story import Story

from autograder.api import Failure, Finding, Place, Stopped, Student, expose, show

METHODS = ("showScorecard", "setDice", "chooseDice", "chooseCategory", "showResult", "playAgain",
           "close")
MOST_IDLE_CALLS = 1000
# A game's time limit. time.sleep is skipped, and these leave room for other ways to pause.
SECONDS, SECONDS_PER_ROLL = 2, 0.5


class Due(NamedTuple):
    """The interface method that must be called next, and what to say if it is not."""

    method: str
    topic: str
    hint: str


FIRST_ROLL = Due("setDice", "A round does not start", "every round starts with rollAll() and then "
                 "setDice. A game has 13 rounds, one for each box.")
RE_ROLL = Due("setDice", "A re-roll is skipped", "when chooseDice returns some positions, roll "
              "those dice and show the result with setDice. Ask it once, and keep its answer.")
DICE_CHOICE = Due("chooseDice", "A re-roll is not offered", "while a roll is left, each setDice is "
                  "followed by one call of chooseDice. A round allows three rolls.")
EARLY_CATEGORY = Due("chooseCategory", "Cannot score early", "when chooseDice returns [], the "
                     "player wants to score: stop rolling, and ask for the category.")
LAST_CATEGORY = Due("chooseCategory", "Goes on after the third roll", "a round has three rolls at "
                    "most, and the first one counts. After the third, ask for the category.")
RESULT = Due("showResult", "Does not end after 13 rounds", "the game is over once all 13 boxes are "
             "filled. Show the total.")
ANOTHER_GAME = Due("playAgain", "Does not offer another game", "after showResult, call "
                   "playAgain() once, and keep its answer.")
NEW_GAME = Due("setDice", "Does not play again", "when playAgain returns True, play a whole new "
               "game on a new card. The player may do that any number of times.")
CLOSE = Due("close", "Does not close", "when playAgain returns False, call close().")
RETURN = Due("", "Goes on after close", "close is the last call. After it, run() must return.")


def check_games(student: Student, games: list[list[Round]]) -> None:
    """Pass if one call of run() plays these games by the rules."""
    rolls = sum(len(each.rolls) for game in games for each in game)
    student.restart(seconds=SECONDS + SECONDS_PER_ROLL * rolls)
    referee = ScriptedInterface(student, games)
    subject = "Importing yachtapp.py"
    try:
        referee.probe.skip_pauses()
        referee.probe.load_dice(referee.face)
        referee.probe.watch_console(referee.printed, referee.asked)
        kind = importlib.import_module("yachtapp").YachtApp  # unlike student.module, it raises
        referee.imported = True
        subject = "YachtApp(interface)"
        app = referee.probe.attempt(kind, expose(referee, *METHODS))
        subject += ".run()"
        referee.probe.attempt(app.run)
        referee.arrive("")
    except Failure as failure:
        raise with_other_slips(student, failure, "yachtapp.py") from None
    except (Exception, SystemExit, Stopped) as error:
        frames = () if isinstance(error, Stopped) else referee.probe.last_error()
        raise referee.story.failure(crash(student, subject, error, "yachtapp.py", frames)) from None


def check_nothing_printed(student: Student) -> None:
    """Pass if yachtapp.py printed nothing in the games so far."""
    if "app printed" in student.memory:
        text, places = student.memory["app printed"]
        raise Failure(Finding(
            ran="yachtapp.py", happened=f"printed {show(text)}", places=places,
            hint="only the interface talks to the player, so that the same YachtApp can run in a "
            "window. Remove this line, or call one of the interface's methods in its place.",
            topic="YachtApp prints",
        ))


class ScriptedInterface:
    """The player and the dice, as YachtApp meets them. Python's errors show this name."""

    def __init__(self, student: Student, games: list[list[Round]]) -> None:
        self.story = Story()
        self.probe = student.module("game_probe")
        self._boxes_of = self.probe.boxes  # each look-up is a round trip
        self.imported = False
        self._student, self._games = student, games
        self._game = self._round = self._rolls = self._idle_calls = 0
        self._due = FIRST_ROLL
        self._rolled: set[int] = set()
        self._card = Card()
        self._before = self._card.boxes[:]  # the card before its latest change
        self._shown: list[Any] | None = None  # the card as last shown since that change
        self._their_card: Any = None

    def showScorecard(self, card: Any) -> None:
        self._idle()
        boxes = self._read("showScorecard", card)
        self.story.add("showScorecard(card)")
        is_over = self._round == len(CATEGORIES) and self._shown == self._card.boxes
        if is_over and boxes == Card().boxes:
            return  # the card of a next game. If that game is not due, its first call will say so
        self._shown, self._their_card = boxes, card
        if self._shown != self._before:  # an extra call may come just before the change
            self._compare("showScorecard", self._shown)

    def setDice(self, values: Any, rollsLeft: Any) -> None:
        call = f"setDice({show(values)}, {show(rollsLeft)})"
        self.arrive("setDice", call)
        if self._round == self._rolls == 0:
            self._require_card_shown(call)
        roll = self._next_roll()
        if missed := sorted(set(roll.positions) - self._rolled):
            self._fail(f"called {call} without rolling the dice at positions {missed}",
                       f"{self._due.hint} Every roll must come from the provided Dice.",
                       "Dice are not rolled")
        if type(values) not in (list, tuple) or list(values) != roll.values:
            self._fail(f"called {call}, but the dice show {roll.values}",
                       "the first argument is the list that values() returns after the roll, in "
                       "its own order. Use one Dice for the whole round.", "Shows the wrong dice")
        self._rolls += 1
        self._rolled.clear()
        if rollsLeft != 3 - self._rolls:
            self._fail(f"called {call}",
                       "rollsLeft is 2 after the first roll of every round, then 1, then 0.",
                       "Miscounts the rolls left", f"{3 - self._rolls} for rollsLeft")
        self.story.add(call)
        self._due = DICE_CHOICE if self._rolls < 3 else LAST_CATEGORY

    def chooseDice(self) -> list[int]:
        self.arrive("chooseDice", "chooseDice()")
        self._require_card_shown("chooseDice()")
        again = self._rolls < len(self._plan().rolls)
        positions = self._next_roll().positions[:] if again else []
        self.story.add(f"chooseDice() returned {positions}")
        self._due = RE_ROLL if again else EARLY_CATEGORY
        return positions

    def chooseCategory(self, card: Any) -> int:
        self.arrive("chooseCategory", "chooseCategory(card)")
        self._compare("chooseCategory", self._read("chooseCategory", card))
        rolls, category = self._plan()
        self.story.add(f"chooseCategory(card) returned {category} ({NAMES[category]})")
        self._before, self._shown = self._card.boxes[:], None
        self._card.fill(category, rolls[-1].values)
        self._round, self._rolls = self._round + 1, 0
        self._due = FIRST_ROLL if self._round < len(CATEGORIES) else RESULT
        return category

    def showResult(self, total: Any) -> None:
        call = f"showResult({show(total)})"
        self.arrive("showResult", call)
        self._require_card_shown(call)
        if total != self._card.total():
            self._fail(f"called {call}",
                       "pass the number that this game's card.total() returns. It includes the "
                       "bonus.", "Shows the wrong result", f"showResult({self._card.total()})")
        self.story.add(call)
        self._due = ANOTHER_GAME

    def playAgain(self) -> bool:
        self.arrive("playAgain", "playAgain()")
        again = self._game + 1 < len(self._games)
        self.story.add(f"playAgain() returned {again}")
        if again:
            self._game, self._round = self._game + 1, 0
            self._before, self._card, self._shown = self._card.boxes, Card(), None
            self.story.stage = f"Game {self._game + 1}, round 1"
        self._due = NEW_GAME if again else CLOSE
        return again

    def close(self) -> None:
        self.arrive("close", "close()")
        self.story.add("close()")
        self._due = RETURN

    def face(self, position: int) -> int:
        """Decide one die. A roll that no player could notice is let pass."""
        self._idle()
        if self._round == len(CATEGORIES):
            self._rolled.add(position)  # it may serve as the next game's first roll
            return self._games[(self._game + 1) % len(self._games)][0].rolls[0].values[position]
        if self._due.method != "setDice":
            self._out_of_turn("rolled the dice")
        roll = self._next_roll()
        if position not in roll.positions:
            self._fail(f"rolled the die at position {position}, which the player kept",
                       "chooseDice returns the positions to roll again, counted from 0. Give that "
                       "list to roll() as it is; rollAll() is only for a round's first roll.",
                       "Re-rolls held dice")
        self._rolled.add(position)
        return roll.values[position]

    def printed(self, text: str) -> None:
        """Keep the first print for check_nothing_printed."""
        self._student.memory.setdefault("app printed", (text, self._here()))

    def asked(self) -> None:
        """Stop the game at a call of input."""
        if not self.imported:
            self._fail("asked for typed input", "importing a file must not start a game. Put such "
                       'lines under `if __name__ == "__main__":`.', "Importing starts a game",
                       ran="Importing yachtapp.py")
        self._fail("asked for typed input", "YachtApp never calls input and makes no "
                   "TextInterface. It asks the interface that __init__ was given.", "Calls input")

    def arrive(self, method: str, call: str = "") -> None:
        """Fail unless `method` is due. No method stands for the end of run()."""
        if method != self._due.method:
            self._out_of_turn(f"called {call}" if method else "returned from run()")
        self._idle_calls = 0
        if method == "setDice":
            game = f"Game {self._game + 1}, round" if self._game else "Round"
            self.story.stage = f"{game} {self._round + 1}"

    def _plan(self) -> Round:
        return self._games[self._game][self._round]

    def _next_roll(self) -> Roll:
        return self._plan().rolls[self._rolls]

    def _idle(self) -> None:
        self._idle_calls += 1
        if self._idle_calls > MOST_IDLE_CALLS:
            self._fail("kept rolling or showing the card, and the game did not move on",
                       "look for a loop whose condition never becomes false.", "Endless loop")

    def _out_of_turn(self, what: str) -> NoReturn:
        method, topic, hint = self._due
        if self._due is FIRST_ROLL:
            what += f" with {self._round} of the {len(CATEGORIES)} rounds played"
        self._fail(what, hint, topic, f"a call of {method}" if method else "no more calls")

    def _read(self, method: str, card: Any) -> list[Any]:
        try:
            return list(self._boxes_of(card))
        except Exception:
            self._fail(f"called {method}({show(card)})",
                       f"{method} needs your ScoreCard object itself, as made by ScoreCard().",
                       "Uses a class in place of an object" if isinstance(card, type) else
                       "Passes something other than the card")

    def _compare(self, method: str, boxes: list[Any]) -> None:
        for category, (got, want) in enumerate(zip(boxes, self._card.boxes)):
            if got == want:
                continue
            if is_old := self._game and not self._round:
                hint, topic = "each game needs a new ScoreCard.", "Plays again on the old card"
            else:
                hint = ("each round, fill the category that chooseCategory returned with the dice "
                        "of the last roll, and then show the card. Keep one card for the game.")
                topic = "Fills the card wrongly"
            # No line is quoted: the card went wrong before the call that shows it.
            raise self.story.failure(Finding(
                ran=f"On the card given to {method}, {named(category)}", happened=_state(got),
                expected="it to be open" if want is None else str(want), hint=hint, topic=topic,
                places=self._marks("playAgain" if is_old else "fill"),
            ))

    def _require_card_shown(self, call: str) -> None:
        if self._shown == self._card.boxes:
            return
        if self._shown is not None:  # is the card wrong, or was it only shown too soon?
            self._compare("showScorecard", self._read("showScorecard", self._their_card))
        self._fail(f"called {call} before it had shown the card as it is now",
                   "call showScorecard before a game's first roll, and after each fill, the last "
                   "one too. Fill first, and show second.", "Does not show the card")

    def _marks(self, method: str) -> tuple[Place, ...]:
        """Return the calls of a method, with no text: only the class report shows these."""
        nodes = ast.walk(self._student.tree("yachtapp.py"))
        return tuple(Place("yachtapp.py", node.lineno) for node in nodes
                     if isinstance(node, ast.Attribute) and node.attr == method)

    def _here(self) -> tuple[Place, ...]:
        frames = [frame for frame in self.probe.stack() if frame[0] == "yachtapp.py"]
        return quote(self._student, frames)

    def _fail(
        self, happened: str, hint: str, topic: str, expected: str = "", ran: str = "YachtApp"
    ) -> NoReturn:
        raise self.story.failure(Finding(ran=ran, happened=happened, expected=expected,
                                         places=self._here(), hint=hint, topic=topic))


def _state(points: object) -> str:
    return "is open" if points is None else f"holds {show(points)}"
