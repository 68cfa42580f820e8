"""Phase 2: `python yachtscore.py FILE`, judged by the cards that it prints."""

import re
from dataclasses import replace

from crashes import with_slip
from rollcheck.places import definition, mark
from rules import NAMES, UPPER, Card, dice_of
from scorers import CLASSES

from autograder.api import Failure, Finding, Place, ScriptRun, Student, show

ROWS = (*NAMES[:UPPER], "Upper total", "Bonus", *NAMES[UPPER:], "Total")
PRINTED_CARD = re.compile("".join(rf" *{row} +(\S+)\n" for row in ROWS))
Printed = tuple[str, ...]  # what each row of a card shows
MISREAD = ("your ScoreCard is right, so print the category and the list that you give to fill. "
           "Line 1 goes in category 0, as a list of five ints, and all the lines go on one card.")
# Each word is one line of the file.
FILES = {
    "maxrolls.txt": "11111 22222 33333 44444 55555 66666 66666 66666 55666 12346 23456 66666 66666",
    "three.txt": "31411 25262 64125",
    "one.txt": "16141",
    "game.txt": "62456 42612 33136 43414 55525 64266 45441 12356 61616 53426 13456 33333 65456",
}


def check_program(student: Student) -> None:
    """Pass if the program prints the right card after each line of each file."""
    for name, script in FILES.items():
        rolls = [dice_of(word) for word in script.split()]
        lines = [" ".join(map(str, dice)) for dice in rolls]
        ending = "" if name == "game.txt" else "\n"  # editors differ on the last line's end
        run = _run(student, name, "\n".join(lines) + ending)
        printed = [tuple(cell.removesuffix(".0") for cell in card)
                   for card in PRINTED_CARD.findall(run.output)]
        if printed != _cards(rolls):
            said = run.errors.strip() or ("" if printed else run.output.strip())
            last = [f"The last thing it said was {show(line)}." for line in said.splitlines()[-1:]]
            raise Failure(with_slip(student, replace(
                _fault(printed, _cards(rolls)), ran=f"python yachtscore.py {name}",
                message="\n    ".join([f"With these lines in {name}:", *lines]),
                places=mark(student, "yachtscore.py", "scoreFile"), details=tuple(last),
            ), "yachtscore.py", "scoreFile"))


def _run(student: Student, name: str, text: str) -> ScriptRun:
    try:
        return student.run_script("yachtscore.py", args=[name], files={name: text})
    except Failure as failure:
        finding = failure.findings[0]
        kinds = set(re.findall(r"\w+", finding.happened))  # Python's own message names them
        if finding.cause == "raises:TypeError" and {"str", "int"} <= kinds:
            raise Failure(replace(
                finding, topic="The file's rolls are misread", hint="this line mixes a string with "
                "an int. A file holds text, and split() gives strings. Is each value turned into "
                "an int before the roll is scored?",
            )) from None
        if finding.cause.startswith("raises:") and any(
            _has_passed(student, place) for place in finding.places[:1]
        ):
            raise Failure(replace(finding, topic="The file's rolls are misread",
                                  hint=MISREAD)) from None
        raise


def _has_passed(student: Student, place: Place) -> bool:
    """Say whether a line is in a method that earlier checks have found right."""
    methods = [(name, "score") for name in CLASSES] + [
        ("ScoreCard", name) for name in ("scoreFor", "fill", "isOpen")]
    return place.file == "yachtscore.py" and any(
        node and node.lineno <= place.line <= (node.end_lineno or 0)
        for node in (definition(student, place.file, *method) for method in methods))


def _cards(rolls: list[list[int]]) -> list[Printed]:
    """Return what printScorecard shows in each row, after each roll."""
    card, cards = Card(), []
    for category, dice in enumerate(rolls):
        card.fill(category, dice)
        cells = [*card.boxes[:UPPER], card.upper_total(), card.bonus(), *card.boxes[UPPER:],
                 card.total()]
        cards.append(tuple("-" if cell is None else str(cell) for cell in cells))
    return cards


def _fault(printed: list[Printed], right: list[Printed]) -> Finding:
    """Say how the printed cards differ from the right ones."""
    if len(printed) != len(right):
        hint, topic = _why_that_many(printed, right)
        return Finding(happened=f"printed {len(printed)} card{'s' * (len(printed) != 1)}",
                       expected=str(len(right)), hint=hint, topic=topic)
    line, row = next((line, row) for line in range(len(right)) for row in range(len(ROWS))
                     if printed[line][row] != right[line][row])
    if printed[1:] == right[:-1] and set(printed[0]) == {"-", "0"}:
        hint = "each card is one line behind. Fill first, and print second."
        topic = "Prints the card before filling it"
    else:
        hint, topic = MISREAD, "The file's rolls are misread"
    return Finding(happened=f"printed {printed[line][row][:20]} for {ROWS[row]} after line "
                   f"{line + 1}", expected=right[line][row], hint=hint, topic=topic)


def _why_that_many(printed: list[Printed], right: list[Printed]) -> tuple[str, str]:
    if not printed:
        return ("print each card by calling printScorecard(card), from yachttext. Keep the lines "
                "at the bottom of the starter, which call scoreFile.", "Prints no card")
    if printed == _cards([dice_of(word) for word in FILES["maxrolls.txt"].split()]):
        return ("these are the cards of maxrolls.txt. Open the file whose name scoreFile is given.",
                "Always reads maxrolls.txt")
    hint = "print exactly one card after each line of the file."
    if printed == right[-1:]:
        hint = f"only the last card is printed, but you must {hint} Is the print inside the loop?"
    return hint, "Prints the wrong number of cards"
