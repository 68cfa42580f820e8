"""Phase 2: `python yachtscore.py FILE`, judged by the cards that it prints."""

import re

from rules import NAMES, UPPER, Card, dice_of

from autograder.api import Failure, ScriptRun, Student, show

ROWS = (*NAMES[:UPPER], "Upper total", "Bonus", *NAMES[UPPER:], "Total")
PRINTED_CARD = re.compile("".join(rf" *{row} +(\S+)\n" for row in ROWS))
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
            facts, hint, topic = _fault(printed, rolls)
            said = run.errors.strip() or ("" if printed else run.output.strip())
            raise Failure("\n".join([
                f"With these lines in {name}:", *(f"    {line}" for line in lines),
                f"python yachtscore.py {name} {facts}",
                *([f"The last thing it said was {show(said.splitlines()[-1])}."] if said else []),
                f"Hint: {hint}",
            ]), topic=topic)


def _run(student: Student, name: str, text: str) -> ScriptRun:
    try:
        return student.run_script("yachtscore.py", args=[name], files={name: text})
    except Failure as failure:
        facts = str(failure).rpartition("\nHint: ")[0]
        if failure.topic == "Raises TypeError" and "'str'" in facts:
            raise Failure(f"{facts}\nHint: a file holds text, and split() gives strings. Turn each "
                          "value into an int before you score the roll.",
                          topic="The file's rolls are misread") from None
        raise


def _cards(rolls: list[list[int]]) -> list[tuple[str, ...]]:
    """Return what printScorecard shows in each row, after each roll."""
    card, cards = Card(), []
    for category, dice in enumerate(rolls):
        card.fill(category, dice)
        cells = [*card.boxes[:UPPER], card.upper_total(), card.bonus(), *card.boxes[UPPER:],
                 card.total()]
        cards.append(tuple("-" if cell is None else str(cell) for cell in cells))
    return cards


def _fault(printed: list[tuple[str, ...]], rolls: list[list[int]]) -> tuple[str, str, str]:
    """Return what happened, a hint and a topic."""
    right = _cards(rolls)
    count = f"printed {len(printed)} card{'s' * (len(printed) != 1)}; expected {len(right)}."
    if not printed:
        return (count, "print each card by calling printScorecard(card), from yachttext. Keep the "
                "lines at the bottom of the starter, which call scoreFile.", "Prints no card")
    if len(printed) > len(right) and printed[-1][-1] == "375" != right[-1][-1]:
        return (count, "these are the cards of maxrolls.txt. Open the file whose name scoreFile "
                "is given.", "Always reads maxrolls.txt")
    if len(printed) != len(right):
        return (count, "print one card after each line of the file: inside the loop, after fill, "
                "and not before or after the loop. Does the loop reach every line?",
                "Prints the wrong number of cards")
    line, row = next((line, row) for line in range(len(right)) for row in range(len(ROWS))
                     if printed[line][row] != right[line][row])
    got, want = printed[line][row], right[line][row]
    facts = f"printed {got[:20]} for {ROWS[row]} after line {line + 1}; expected {want}."
    if got == "-":
        return (facts, "fill first and print second, on one card that is made before the loop. "
                "The first line goes in category 0, the second in category 1, and so on.",
                "The file's rolls go in the wrong boxes")
    return (facts, "your ScoreCard is right, so print the category and the list that you give to "
            "fill. The list must hold all five values as ints, and split() gives strings.",
            "The file's rolls are misread")
