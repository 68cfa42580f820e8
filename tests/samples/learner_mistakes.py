"""Scorers that are wrong in the ways that beginners' scorers are, each with its lesson.

They are model-written and model-labelled. Each takes a list of five dice.
"""

from typing import Callable, NamedTuple

from rollcheck import boxes

ONES, TWOS, THREES, FOURS, FIVES, SIXES = map(boxes.upper, range(1, 7))
THREE, FOUR, CHANCE = boxes.of_a_kind(3), boxes.of_a_kind(4), boxes.of_a_kind(1)
SMALL, LARGE = boxes.straight("small straight", 4, 30), boxes.straight("large straight", 5, 40)
HOUSE, YAHTZEE, TOTAL = boxes.full_house(25), boxes.five_alike("yahtzee", 50), boxes.total()
CARD = [ONES, TWOS, THREES, FOURS, FIVES, SIXES, THREE, FOUR, HOUSE, SMALL, LARGE, YAHTZEE, CHANCE]
# In place of a lesson, where no model gives the answers and so no cause may be named
ORDER, NO_CAUSE = "order of the dice must not matter", ""
RUNS = ([1, 2, 3, 4], [2, 3, 4, 5], [3, 4, 5, 6])


class Mistake(NamedTuple):
    name: str
    box: boxes.Box
    scorer: Callable
    lesson: str  # must appear in a hint

    def answers(self):
        return [self.answer(list(roll)) for roll in boxes.ROLLS]

    def answer(self, dice):
        try:
            return self.scorer(dice)
        except (IndexError, KeyError, ValueError):
            return None


def when(name, box, condition, lesson):
    """A wrong condition with the right payment."""
    return Mistake(name, box, lambda d: (box.points or sum(d)) if condition(d) else 0, lesson)


def when_sorted(name, box, condition, lesson):
    return when(name, box, lambda d: condition(sorted(d)), lesson)


def pays(name, box, points, lesson):
    """The right condition with a wrong payment."""
    return Mistake(name, box, lambda d: points(d) if box.score(tuple(d)) else 0, lesson)


def counts(dice, faces=range(1, 7)):
    return [dice.count(face) for face in faces]


def mode(dice):
    return max(dice, key=dice.count)


def steps(dice):
    return [after - before for before, after in zip(dice, dice[1:])]


def unique(dice):
    return sorted(set(dice))


def has(dice, faces):
    return all(face in dice for face in faces)


def streak(dice, step, keep_best=True):
    length = best = 1
    for difference in steps(dice):
        length = length + 1 if difference == step else 1
        best = max(best, length)
    return best if keep_best else length


def tally(dice, size):
    found = [0] * size
    for die in dice:
        found[die] += 1
    return found


def pairs(dice):
    return sum(dice[i] == dice[j] for i in range(5) for j in range(i + 1, 5))


MISTAKES = [
    # The fifth die of a small straight.
    when_sorted("first four only", SMALL, lambda d: d[:4] in RUNS, NO_CAUSE),
    when_sorted("either window", SMALL, lambda d: d[:4] in RUNS or d[1:] in RUNS, NO_CAUSE),
    when("set equals a run", SMALL, lambda d: unique(d) in RUNS, NO_CAUSE),
    when("lowest four faces", SMALL, lambda d: unique(d)[:4] in RUNS, NO_CAUSE),
    when("final streak", SMALL, lambda d: streak(unique(d), 1, False) >= 4, NO_CAUSE),
    when("streak of exactly four", SMALL, lambda d: streak(unique(d), 1) == 4, "longer run"),
    when_sorted("repeat resets streak", SMALL, lambda d: streak(d, 1) >= 4, NO_CAUSE),
    when("each face once", SMALL, lambda d: any(counts(d, r) == [1] * 4 for r in RUNS), NO_CAUSE),
    when("small needs five", SMALL, lambda d: streak(unique(d), 1) > 4, "once five"),
    when("no gap anywhere", SMALL,
         lambda d: len(set(d)) >= 4 and set(steps(unique(d))) == {1}, NO_CAUSE),
    # Right pattern, wrong points.
    pays("house pays sum", HOUSE, sum, "pays the sum"),
    pays("house pays 30", HOUSE, lambda d: 30, "pays 30"),
    pays("house pays True", HOUSE, lambda d: True, "(or True)"),
    pays("three dice added", THREE, lambda d: 3 * mode(d), "only the matching"),
    pays("matching dice added", FOUR, lambda d: d.count(mode(d)) * mode(d), "only the matching"),
    pays("four pays 40", FOUR, lambda d: 40, "pays 40"),
    pays("three pays face", THREE, mode, NO_CAUSE),
    pays("three adds set", THREE, lambda d: sum(set(d)), "only once"),
    pays("small pays 40", SMALL, lambda d: 40, "pays 40"),
    pays("large pays sum", LARGE, sum, "pays the sum"),
    pays("yahtzee adds sum", YAHTZEE, lambda d: 50 + sum(d), NO_CAUSE),
    pays("paid for each run", SMALL, lambda d: 30 * sum(has(d, r) for r in RUNS), NO_CAUSE),
    pays("paid for each die", THREE, lambda d: sum(d) * d.count(mode(d)), NO_CAUSE),
    # Full house.
    when("two faces", HOUSE, lambda d: len(set(d)) == 2, "two different faces"),
    when("at most two faces", HOUSE, lambda d: len(set(d)) <= 2, "four or five alike"),
    when_sorted("ends match", HOUSE, lambda d: d[0] == d[2] and d[3] == d[4]
                or d[0] == d[1] and d[2] == d[4], "no jokers"),
    when("triple is enough", HOUSE, lambda d: 3 in counts(d), "three alike is not"),
    when("2 and 3 in counts", HOUSE, lambda d: 3 and 2 in counts(d), "even two pairs"),
    when("triple or pair", HOUSE, lambda d: 3 in counts(d) or 2 in counts(d), "pair alone"),
    when("pair within triple", HOUSE, lambda d: max(counts(d)) >= 3, "three alike is not"),
    when_sorted("triple first", HOUSE, lambda d: d[0] == d[2] != d[3] == d[4],
                NO_CAUSE),
    when_sorted("two end pairs", HOUSE, lambda d: d[0] == d[1] and d[3] == d[4], NO_CAUSE),
    when("house unsorted", HOUSE, lambda d: d[0] == d[1] == d[2] != d[3] == d[4]
         or d[0] == d[1] != d[2] == d[3] == d[4], ORDER),
    when("house of 2s and 3s", HOUSE, lambda d: 2 in d and 3 in d, NO_CAUSE),
    # Exactly N, and other counts.
    when("exactly three", THREE, lambda d: 3 in counts(d), "not exactly three"),
    when("exactly four", FOUR, lambda d: 4 in counts(d), "not exactly four"),
    when("three or four", THREE, lambda d: max(counts(d)) in (3, 4), "five alike has"),
    when("more than three", THREE, lambda d: max(counts(d)) > 3, "once four"),
    when("more than four", FOUR, lambda d: max(counts(d)) > 4, "once five"),
    when("four takes three", FOUR, lambda d: max(counts(d)) >= 3, "once three"),
    when("yahtzee takes four", YAHTZEE, lambda d: max(counts(d)) >= 4, "once four"),
    when("few faces", THREE, lambda d: len(set(d)) <= 3, NO_CAUSE),
    when("four as two faces", FOUR, lambda d: len(set(d)) <= 2, NO_CAUSE),
    when_sorted("count never reset", THREE, lambda d: steps(d).count(0) >= 2, NO_CAUSE),
    when("pairs counted", FOUR, lambda d: pairs(d) >= 3, "once three"),
    when("first die counted", THREE, lambda d: d.count(d[0]) >= 3, "first die"),
    when("last die counted", FOUR, lambda d: d.count(d[4]) >= 4, "last die"),
    when("first die, exactly", THREE, lambda d: d.count(d[0]) == 3, "first die"),
    when("neighbours", THREE, lambda d: streak(d, 0) >= 3, ORDER),
    when_sorted("lowest three", THREE, lambda d: d[0] == d[2], NO_CAUSE),
    when_sorted("no middle three", THREE, lambda d: d[0] == d[2] or d[2] == d[4],
                NO_CAUSE),
    when("returns on first face", THREE, lambda d: d.count(1) >= 3, NO_CAUSE),
    when("yahtzee by average", YAHTZEE, lambda d: sum(d) % 5 == 0, NO_CAUSE),
    when("yahtzee by ends", YAHTZEE, lambda d: d[0] == d[4], ORDER),
    # Gaps and repeats.
    when("five different", LARGE, lambda d: len(set(d)) == 5, "five different faces"),
    when("four different", SMALL, lambda d: len(set(d)) >= 4, "four different faces"),
    when("span of four", LARGE, lambda d: max(d) - min(d) == 4, NO_CAUSE),
    when("straight by sum", LARGE, lambda d: sum(d) in (15, 20), NO_CAUSE),
    when_sorted("steps never reset", SMALL, lambda d: steps(d).count(1) >= 3, NO_CAUSE),
    when_sorted("steps of at most one", LARGE, lambda d: max(steps(d)) <= 1, NO_CAUSE),
    when("small takes three", SMALL, lambda d: streak(unique(d), 1) >= 3, "once three"),
    when("large takes four", LARGE, lambda d: streak(unique(d), 1) >= 4, "once four"),
    # Only some runs.
    when_sorted("high run only", LARGE, lambda d: d == [2, 3, 4, 5, 6], "not recognize 1-2-3-4-5"),
    when_sorted("low run only", LARGE, lambda d: d == [1, 2, 3, 4, 5], "not recognize 2-3-4-5-6"),
    when("no top run", SMALL, lambda d: any(has(d, r) for r in RUNS[:2]), "not recognize 3-4-5-6"),
    when("first run only", SMALL, lambda d: has(d, RUNS[0]), "not recognize 2-3-4-5"),
    when("large unsorted", LARGE, lambda d: d in ([1, 2, 3, 4, 5], [2, 3, 4, 5, 6]), ORDER),
    when("small unsorted", SMALL, lambda d: d[:4] in RUNS or d[1:] in RUNS, ORDER),
    # `and` and `or`.
    when("and chain", SMALL, lambda d: 1 and 2 and 3 and 4 in d, NO_CAUSE),
    when("and chains", SMALL, lambda d: 3 and 4 in d or 4 and 5 in d or 5 and 6 in d, NO_CAUSE),
    when("large and chains", LARGE, lambda d: 4 and 5 in d or 5 and 6 in d, NO_CAUSE),
    when("or a list", LARGE, lambda d: d == [1, 2, 3, 4, 5] or [2, 3, 4, 5, 6], "never turns"),
    when("no condition", THREE, lambda d: True, "never turns"),
    when("helper not called", YAHTZEE, lambda d: counts, "never turns"),
    when("sort returns None", LARGE, lambda d: d.sort() == [1, 2, 3, 4, 5], "ever scores"),
    when("list in list", SMALL, lambda d: RUNS[0] in d, "ever scores"),
    when("backwards", YAHTZEE, lambda d: len(set(d)) != 1, "exactly the rolls"),
    # A loop that stops short.
    when("no sixes", THREE, lambda d: max(counts(d, range(1, 6))) >= 3, "sixes are needed"),
    when("no six yahtzee", YAHTZEE, lambda d: 5 in counts(d, range(6)), "sixes are needed"),
    when("no six house", HOUSE, lambda d: has(counts(d, range(6)), (2, 3)), "sixes are needed"),
    when("exact and no sixes", FOUR, lambda d: 4 in counts(d, range(6)), NO_CAUSE),
    when("four dice compared", YAHTZEE, lambda d: len(set(d[:4])) == 1, "last die"),
    when("four dice counted", THREE, lambda d: max(counts(d[:4])) >= 3, "last die"),
    Mistake("four dice added", TOTAL, lambda d: sum(d[:4]), "last die"),
    Mistake("starts at one", CHANCE, lambda d: sum(d[1:]), "first die"),
    Mistake("upper skips last", FIVES, lambda d: 5 * d[:4].count(5), "last die"),
    Mistake("sorted skips last", CHANCE, lambda d: sum(sorted(d)[:4]), NO_CAUSE),
    Mistake("chance without sixes", CHANCE, lambda d: sum(x for x in d if x < 6), "sixes"),
    # Upper boxes and sums.
    Mistake("count only", TWOS, lambda d: d.count(2), "how many twos"),
    Mistake("first match", FOURS, lambda d: 4 if 4 in d else 0, "only once"),
    Mistake("all if present", THREES, lambda d: sum(d) if 3 in d else 0, "adds all five"),
    Mistake("copied face", FOURS, lambda d: 4 * d.count(3), "counts the threes"),
    Mistake("copied value", SIXES, lambda d: 5 * d.count(6), "pays 5"),
    Mistake("next face", TWOS, lambda d: 3 * d.count(3), "counts the threes"),
    Mistake("count plus face", FIVES, lambda d: d.count(5) + 5, NO_CAUSE),
    Mistake("at least the face", FOURS, lambda d: sum(x for x in d if x >= 4), NO_CAUSE),
    Mistake("upper needs three", ONES, lambda d: d.count(1) * (d.count(1) > 2), NO_CAUSE),
    Mistake("return in loop", TOTAL, lambda d: d[0], "only the first"),
    Mistake("total replaced", TOTAL, lambda d: d[4], "only the last"),
    Mistake("total starts at 1", TOTAL, lambda d: 1 + sum(d), "1 too high"),
    Mistake("first die twice", TOTAL, lambda d: d[0] + sum(d), NO_CAUSE),
    Mistake("indexes added", TOTAL, lambda d: sum(range(len(d))), "every roll gets 10"),
    Mistake("stub", SIXES, lambda d: 0, "ever scores"),
    # Returns, other boxes and mixtures.
    Mistake("no else", YAHTZEE, lambda d: 50 if len(set(d)) == 1 else None, "must get 0"),
    Mistake("no return", CHANCE, lambda d: None, NO_CAUSE),
    Mistake("minus one", HOUSE, lambda d: HOUSE.score(tuple(d)) or -1, "must get 0"),
    when("tally too short", THREE, lambda d: max(tally(d, 6)) >= 3, NO_CAUSE),
    when("too few faces", SMALL, lambda d: unique(d)[3] - unique(d)[0] == 3, NO_CAUSE),
    Mistake("straights swapped", LARGE, lambda d: SMALL.score(tuple(d)),
            "those for small straight"),
    Mistake("yahtzee first", FOUR, lambda d: 50 if len(set(d)) == 1 else FOUR.score(tuple(d)),
            "scored as yahtzee"),
    Mistake("exact and three dice", THREE, lambda d: 3 * mode(d) * (3 in counts(d)),
            "only the matching"),
    Mistake("lenient and sum", HOUSE, lambda d: sum(d) * (len(set(d)) == 2), "pays the sum"),
]


def run_with_early_exit(dice):
    dice.sort()
    count = 1
    for i in range(4):
        if dice[i + 1] == dice[i] + 1:
            count += 1
        elif dice[i + 1] != dice[i]:
            return 0
    return 30 if count >= 4 else 0


def counter_shared_by_faces(dice):
    count = 0
    for face in range(1, 7):
        for die in dice:
            if die == face:
                count += 1
        if count >= 4:
            return sum(dice)
    return 0


def house_flags_overwritten(dice):
    three = two = False
    for die in dice:
        three = dice.count(die) == 3
        two = two or dice.count(die) == 2
    return 25 if three and two else 0


def yahtzee_flag_overwritten(dice):
    for i in range(4):
        same = dice[i] == dice[i + 1]
    return 50 if same else 0


def upper_gives_up(dice):
    score = 0
    for die in dice:
        if die != 3:
            return score
        score += 3
    return score


def upper_doubles(dice):
    score = 0
    for die in dice:
        if die == 2:
            score += score + die
    return score


def removes_while_looping(dice):
    dice.sort()
    for die in dice:
        if dice.count(die) > 1:
            dice.remove(die)
    return 30 if dice in RUNS else 0


def running_total_added(dice):
    total = score = 0
    for die in dice:
        total += die
        score += total
    return score


def sum_stops_at_match(dice):
    total = 0
    for die in dice:
        total += die
        if dice.count(die) >= 3:
            return total
    return 0


def large_decided_by_first_pair(dice):
    dice.sort()
    for i in range(4):
        return 40 if dice[i] + 1 == dice[i + 1] else 0


def house_removes_one(dice):
    for die in dice:
        if dice.count(die) >= 3:
            dice.remove(die)
            return 25 if len(set(dice)) == 2 else 0
    return 0


def small_by_string(dice):
    text = "".join(map(str, sorted(dice)))
    return 30 if "1234" in text or "2345" in text else 0


def house_gives_up(dice):
    for die in dice:
        return 25 if dice.count(die) == 2 and 3 in counts(dice) else 0


def gap_counts_as_a_step(dice):
    length = 1
    for difference in steps(unique(dice)):
        if difference > 1 and length < 4:
            length = 1
        length += 1
    return 30 if length >= 4 else 0


LATER_MISTAKES = [
    Mistake("house gives up", HOUSE, house_gives_up, "match the first die"),
    Mistake("gap counts as a step", SMALL, gap_counts_as_a_step, NO_CAUSE),
    when("and chain finds three", HOUSE, lambda d: 2 and 3 in counts(d), "three alike is not"),
    when("and chain finds two", HOUSE, lambda d: 3 and 2 in counts(d), "even two pairs"),
    when("matches pooled", FOUR, lambda d: pairs(d) >= 4, NO_CAUSE),
    Mistake("gap ends the search", SMALL, run_with_early_exit, NO_CAUSE),
    Mistake("shared counter", FOUR, counter_shared_by_faces, "never turns"),
    Mistake("flag overwritten", HOUSE, house_flags_overwritten, "match the last die"),
    Mistake("last pair decides", YAHTZEE, yahtzee_flag_overwritten, "second or third"),
    Mistake("upper gives up", THREES, upper_gives_up, ORDER),
    Mistake("upper doubles", TWOS, upper_doubles, NO_CAUSE),
    Mistake("removes while looping", SMALL, removes_while_looping, NO_CAUSE),
    Mistake("running total", TOTAL, running_total_added, NO_CAUSE),
    Mistake("sum stops at match", THREE, sum_stops_at_match, NO_CAUSE),
    Mistake("first pair decides", LARGE, large_decided_by_first_pair, NO_CAUSE),
    Mistake("house removes one", HOUSE, house_removes_one, "two different faces"),
    Mistake("string search", SMALL, small_by_string, NO_CAUSE),
    when("or inside and", SMALL, lambda d: 3 in d and 4 in d and (1 in d or 2 in d or 5 in d),
         NO_CAUSE),
    when("missing brackets", LARGE, lambda d: has(d, (2, 3, 4, 5)) and 1 in d or 6 in d,
         NO_CAUSE),
    when("large lacks an end", LARGE, lambda d: 1 not in d or 6 not in d, NO_CAUSE),
    when_sorted("typo in a run", SMALL,
                lambda d: has(d, RUNS[0]) or has(d, RUNS[1]) or has(d, (3, 4, 6)),
                NO_CAUSE),
    when_sorted("house middle ignored", HOUSE, lambda d: d[0] == d[1] and d[3] == d[4]
                and d[0] != d[4], NO_CAUSE),
    when("house in one count", HOUSE, lambda d: any(n == 3 and n == 2 for n in counts(d)),
         "ever scores"),
    when("chained equals", THREE, lambda d: d[0] == d[1] or d[1] == d[2], "fourth or last die"),
    when("four by index", FOUR, lambda d: max(counts(d, range(len(d)))) >= 4, "fives or sixes"),
    when("face for count", THREE, lambda d: max(d) >= 3, NO_CAUSE),
    when_sorted("four at the top", FOUR, lambda d: d[1] == d[4], NO_CAUSE),
    Mistake("face to a power", FOURS, lambda d: 4 ** d.count(4), NO_CAUSE),
    Mistake("chance excludes patterns", CHANCE, lambda d: sum(d) * (max(counts(d)) < 3),
            NO_CAUSE),
    Mistake("yahtzee pays face times ten", YAHTZEE,
            lambda d: d[0] * 10 if d.count(d[0]) >= 4 else 0, ORDER),
    when("two sizes of group", HOUSE, lambda d: len(set(counts(d, d))) == 2, NO_CAUSE),
    when("groups of one size", YAHTZEE, lambda d: len(set(counts(d, d))) == 1, NO_CAUSE),
    when("small as in Yacht", SMALL, lambda d: has(d, range(1, 6)), NO_CAUSE),
    when("three and a stray", SMALL, lambda d: streak(unique(d), 1) >= 3 and len(set(d)) >= 4,
         NO_CAUSE),
    when("exact run from the lowest", SMALL, lambda d: streak(unique(d), 1) == 4
         and unique(d)[:4] in RUNS, NO_CAUSE),
    when("three unsorted", SMALL, lambda d: streak(d, 1) >= 3, ORDER),
    when("last face for count", FOUR, lambda d: [*dict.fromkeys(d)][-1] >= 4, ORDER),
    pays("first die times four", FOUR, lambda d: 4 * d[0], NO_CAUSE),
    pays("position for face", FOUR, lambda d: 4 * counts(d).index(max(counts(d))), NO_CAUSE),
    pays("three without sixes", THREE, lambda d: sum(x for x in d if x < 6),
         "leaves out the sixes"),
    when("count survives a missing 2", SMALL,
         lambda d: has(d, (1, 3, 4, 5)) or any(has(d, r) for r in RUNS), NO_CAUSE),
    when("four of five faces", SMALL, lambda d: len(set(d) - {6}) == 4, NO_CAUSE),
    when("bracket closed early", LARGE, lambda d: has(d, range(1, 6)) or 2 in d and 6 in d,
         NO_CAUSE),
    when("sorted is a straight", LARGE, lambda d: d == sorted(d), ORDER),
    when("four dice rise", SMALL, lambda d: min(steps(d[:4])) > 0, "last die"),
    when("two or three faces", THREE, lambda d: len(set(d)) > 1 and max(counts(d)) >= 3,
         "five alike has"),
    Mistake("and chain pays sum", LARGE, lambda d: sum(d) * (4 and 5 in d), NO_CAUSE),
    when_sorted("large stops short", LARGE, lambda d: steps(d)[:3] == [1] * 3, NO_CAUSE),
    when("joker small", SMALL, lambda d: SMALL.fits(tuple(d)) or len(set(d)) == 1, "no jokers"),
    when("joker large", LARGE, lambda d: LARGE.fits(tuple(d)) or len(set(d)) == 1, "no jokers"),
    Mistake("bonus for five alike", CHANCE, lambda d: sum(d) + 100 * (len(set(d)) == 1),
            NO_CAUSE),
    Mistake("falls through to chance", HOUSE, lambda d: HOUSE.score(tuple(d)) or sum(d),
            "scored as chance"),
]
