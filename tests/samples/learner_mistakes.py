"""Scorers that are wrong in the ways that beginners' scorers are, each with its lesson.

They are model-written and model-labelled. Each takes a list of five dice.
"""

from typing import Callable, NamedTuple

from rollcheck import boxes

ONES, TWOS, THREES, FOURS, FIVES, SIXES = map(boxes.upper, range(1, 7))
THREE, FOUR, CHANCE = boxes.of_a_kind(3), boxes.of_a_kind(4), boxes.of_a_kind(1)
HOUSE, SMALL, LARGE = boxes.full_house(), boxes.straight(4, 30), boxes.straight(5, 40)
YAHTZEE, TOTAL = boxes.five_alike("yahtzee"), boxes.total()
RUNS = ([1, 2, 3, 4], [2, 3, 4, 5], [3, 4, 5, 6])


class Mistake(NamedTuple):
    name: str
    box: boxes.Box
    scorer: Callable
    lesson: str  # must appear in the topic or the hint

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
    when_sorted("first four only", SMALL, lambda d: d[:4] in RUNS, "fifth die"),
    when_sorted("either window", SMALL, lambda d: d[:4] in RUNS or d[1:] in RUNS, "repeated face"),
    when("set equals a run", SMALL, lambda d: unique(d) in RUNS, "longer run"),
    when("lowest four faces", SMALL, lambda d: unique(d)[:4] in RUNS, "stray die"),
    when("final streak", SMALL, lambda d: streak(unique(d), 1, False) >= 4, "stray die"),
    when("streak of exactly four", SMALL, lambda d: streak(unique(d), 1) == 4, "longer run"),
    when_sorted("repeat resets streak", SMALL, lambda d: streak(d, 1) >= 4, "repeated face"),
    when("each face once", SMALL, lambda d: any(counts(d, r) == [1] * 4 for r in RUNS), "repeated"),
    when("small needs five", SMALL, lambda d: streak(unique(d), 1) > 4, "wants a longer run"),
    when("no gap anywhere", SMALL,
         lambda d: len(set(d)) >= 4 and set(steps(unique(d))) == {1}, "stray die"),
    # Right pattern, wrong points.
    pays("house pays sum", HOUSE, sum, "pays the sum"),
    pays("house pays 30", HOUSE, lambda d: 30, "pays 30"),
    pays("house pays True", HOUSE, lambda d: True, "yes or no"),
    pays("three dice added", THREE, lambda d: 3 * mode(d), "only the matching"),
    pays("matching dice added", FOUR, lambda d: d.count(mode(d)) * mode(d), "only the matching"),
    pays("four pays 40", FOUR, lambda d: 40, "fixed amount"),
    pays("three pays face", THREE, mode, "matching face"),
    pays("three adds set", THREE, lambda d: sum(set(d)), "only once"),
    pays("small pays 40", SMALL, lambda d: 40, "pays 40"),
    pays("large pays sum", LARGE, sum, "pays the sum"),
    pays("yahtzee adds sum", YAHTZEE, lambda d: 50 + sum(d), "worth 50"),
    pays("paid for each run", SMALL, lambda d: 30 * sum(has(d, r) for r in RUNS), "times over"),
    pays("paid for each die", THREE, lambda d: sum(d) * d.count(mode(d)), "times over"),
    # Full house.
    when("two faces", HOUSE, lambda d: len(set(d)) == 2, "four alike plus one"),
    when("at most two faces", HOUSE, lambda d: len(set(d)) <= 2, "four or five alike"),
    when_sorted("ends match", HOUSE, lambda d: d[0] == d[2] and d[3] == d[4]
                or d[0] == d[1] and d[2] == d[4], "accepts five alike"),
    when("triple is enough", HOUSE, lambda d: 3 in counts(d), "without a pair"),
    when("2 and 3 in counts", HOUSE, lambda d: 3 and 2 in counts(d), "without three alike"),
    when("triple or pair", HOUSE, lambda d: 3 in counts(d) or 2 in counts(d), "either"),
    when("pair within triple", HOUSE, lambda d: max(counts(d)) >= 3, "without a pair"),
    when_sorted("triple first", HOUSE, lambda d: d[0] == d[2] != d[3] == d[4], "one arrangement"),
    when_sorted("two end pairs", HOUSE, lambda d: d[0] == d[1] and d[3] == d[4], "two pairs"),
    when("house unsorted", HOUSE, lambda d: d[0] == d[1] == d[2] != d[3] == d[4]
         or d[0] == d[1] != d[2] == d[3] == d[4], "rising order"),
    when("house of 2s and 3s", HOUSE, lambda d: 2 in d and 3 in d, "in place of counts"),
    # Exactly N, and other counts.
    when("exactly three", THREE, lambda d: 3 in counts(d), "at least three"),
    when("exactly four", FOUR, lambda d: 4 in counts(d), "at least four"),
    when("three or four", THREE, lambda d: max(counts(d)) in (3, 4), "at least three"),
    when("more than three", THREE, lambda d: max(counts(d)) > 3, "too many"),
    when("more than four", FOUR, lambda d: max(counts(d)) > 4, "too many"),
    when("four takes three", FOUR, lambda d: max(counts(d)) >= 3, "too few"),
    when("yahtzee takes four", YAHTZEE, lambda d: max(counts(d)) >= 4, "too few"),
    when("few faces", THREE, lambda d: len(set(d)) <= 3, "different faces"),
    when("four as two faces", FOUR, lambda d: len(set(d)) <= 2, "full house"),
    when_sorted("count never reset", THREE, lambda d: steps(d).count(0) >= 2, "different faces"),
    when("pairs counted", FOUR, lambda d: pairs(d) >= 3, "too few"),
    when("first die counted", THREE, lambda d: d.count(d[0]) >= 3, "first die"),
    when("last die counted", FOUR, lambda d: d.count(d[4]) >= 4, "last die"),
    when("first die, exactly", THREE, lambda d: d.count(d[0]) == 3, "at least three"),
    when("neighbours", THREE, lambda d: streak(d, 0) >= 3, "order"),
    when_sorted("lowest three", THREE, lambda d: d[0] == d[2], "some places"),
    when_sorted("no middle three", THREE, lambda d: d[0] == d[2] or d[2] == d[4], "some places"),
    when("returns on first face", THREE, lambda d: d.count(1) >= 3, "only one face"),
    when("yahtzee by average", YAHTZEE, lambda d: sum(d) % 5 == 0, "total"),
    when("yahtzee by ends", YAHTZEE, lambda d: d[0] == d[4], "misses a die"),
    # Gaps and repeats.
    when("five different", LARGE, lambda d: len(set(d)) == 5, "gap"),
    when("four different", SMALL, lambda d: len(set(d)) >= 4, "gap"),
    when("span of four", LARGE, lambda d: max(d) - min(d) == 4, "only the ends"),
    when("straight by sum", LARGE, lambda d: sum(d) in (15, 20), "total"),
    when_sorted("steps never reset", SMALL, lambda d: steps(d).count(1) >= 3, "gap"),
    when_sorted("steps of at most one", LARGE, lambda d: max(steps(d)) <= 1, "repeat"),
    when("small takes three", SMALL, lambda d: streak(unique(d), 1) >= 3, "too short"),
    when("large takes four", LARGE, lambda d: streak(unique(d), 1) >= 4, "too short"),
    # Only some runs.
    when_sorted("high run only", LARGE, lambda d: d == [2, 3, 4, 5, 6], "1-2-3-4-5"),
    when_sorted("low run only", LARGE, lambda d: d == [1, 2, 3, 4, 5], "2-3-4-5-6"),
    when("no top run", SMALL, lambda d: any(has(d, r) for r in RUNS[:2]), "3-4-5-6"),
    when("first run only", SMALL, lambda d: has(d, RUNS[0]), "2-3-4-5"),
    when("large unsorted", LARGE, lambda d: d in ([1, 2, 3, 4, 5], [2, 3, 4, 5, 6]), "order"),
    when("small unsorted", SMALL, lambda d: d[:4] in RUNS or d[1:] in RUNS, "order"),
    # `and` and `or`.
    when("and chain", SMALL, lambda d: 1 and 2 and 3 and 4 in d, "single face"),
    when("and chains", SMALL, lambda d: 3 and 4 in d or 4 and 5 in d or 5 and 6 in d, "single"),
    when("large and chains", LARGE, lambda d: 4 and 5 in d or 5 and 6 in d, "single face"),
    when("or a list", LARGE, lambda d: d == [1, 2, 3, 4, 5] or [2, 3, 4, 5, 6], "never enforces"),
    when("no condition", THREE, lambda d: True, "never enforces"),
    when("helper not called", YAHTZEE, lambda d: counts, "never enforces"),
    when("sort returns None", LARGE, lambda d: d.sort() == [1, 2, 3, 4, 5], "never scores"),
    when("list in list", SMALL, lambda d: RUNS[0] in d, "never scores"),
    when("backwards", YAHTZEE, lambda d: len(set(d)) != 1, "backwards"),
    # A loop that stops short.
    when("no sixes", THREE, lambda d: max(counts(d, range(1, 6))) >= 3, "sixes"),
    when("no six yahtzee", YAHTZEE, lambda d: 5 in counts(d, range(6)), "sixes"),
    when("no six house", HOUSE, lambda d: has(counts(d, range(6)), (2, 3)), "sixes"),
    when("exact and no sixes", FOUR, lambda d: 4 in counts(d, range(6)), "sixes"),
    when("four dice compared", YAHTZEE, lambda d: len(set(d[:4])) == 1, "last die"),
    when("four dice counted", THREE, lambda d: max(counts(d[:4])) >= 3, "last die"),
    Mistake("four dice added", TOTAL, lambda d: sum(d[:4]), "last die"),
    Mistake("starts at one", CHANCE, lambda d: sum(d[1:]), "first die"),
    Mistake("upper skips last", FIVES, lambda d: 5 * d[:4].count(5), "last die"),
    Mistake("sorted skips last", CHANCE, lambda d: sum(sorted(d)[:4]), "sorted"),
    Mistake("chance without sixes", CHANCE, lambda d: sum(x for x in d if x < 6), "sixes"),
    # Upper boxes and sums.
    Mistake("count only", TWOS, lambda d: d.count(2), "counts the dice"),
    Mistake("first match", FOURS, lambda d: 4 if 4 in d else 0, "one die only"),
    Mistake("all if present", THREES, lambda d: sum(d) if 3 in d else 0, "all the dice"),
    Mistake("copied face", FOURS, lambda d: 4 * d.count(3), "threes"),
    Mistake("copied value", SIXES, lambda d: 5 * d.count(6), "pays 5"),
    Mistake("next face", TWOS, lambda d: 3 * d.count(3), "threes"),
    Mistake("count plus face", FIVES, lambda d: d.count(5) + 5, "Each one is worth 5"),
    Mistake("at least the face", FOURS, lambda d: sum(x for x in d if x >= 4), "comparison"),
    Mistake("upper needs three", ONES, lambda d: d.count(1) * (d.count(1) > 2), "need not form"),
    Mistake("return in loop", TOTAL, lambda d: d[0], "inside the loop"),
    Mistake("total replaced", TOTAL, lambda d: d[4], "replaced"),
    Mistake("total starts at 1", TOTAL, lambda d: 1 + sum(d), "1 too high"),
    Mistake("first die twice", TOTAL, lambda d: d[0] + sum(d), "twice"),
    Mistake("indexes added", TOTAL, lambda d: sum(range(len(d))), "ignores the dice"),
    Mistake("stub", SIXES, lambda d: 0, "never scores"),
    # Returns, other boxes and mixtures.
    Mistake("no else", YAHTZEE, lambda d: 50 if len(set(d)) == 1 else None, "still get a number"),
    Mistake("no return", CHANCE, lambda d: None, "never returns"),
    Mistake("minus one", HOUSE, lambda d: HOUSE.score(tuple(d)) or -1, "not -1"),
    when("tally too short", THREE, lambda d: max(tally(d, 6)) >= 3, "long enough"),
    when("too few faces", SMALL, lambda d: unique(d)[3] - unique(d)[0] == 3, "repeated face"),
    Mistake("straights swapped", LARGE, lambda d: SMALL.score(tuple(d)), "small straight"),
    Mistake("yahtzee first", FOUR, lambda d: 50 if len(set(d)) == 1 else FOUR.score(tuple(d)),
            "another box"),
    Mistake("exact and three dice", THREE, lambda d: 3 * mode(d) * (3 in counts(d)), "only match"),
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
    Mistake("gap counts as a step", SMALL, gap_counts_as_a_step, "just after a gap"),
    when("and chain finds three", HOUSE, lambda d: 2 and 3 in counts(d), "looks only for b"),
    when("and chain finds two", HOUSE, lambda d: 3 and 2 in counts(d), "looks only for b"),
    when("matches pooled", FOUR, lambda d: pairs(d) >= 4, "starting again for each face"),
    Mistake("gap ends the search", SMALL, run_with_early_exit, "stray die"),
    Mistake("shared counter", FOUR, counter_shared_by_faces, "never enforces"),
    Mistake("flag overwritten", HOUSE, house_flags_overwritten, "match the last die"),
    Mistake("last pair decides", YAHTZEE, yahtzee_flag_overwritten, "misses a die"),
    Mistake("upper gives up", THREES, upper_gives_up, "each die"),
    Mistake("upper doubles", TWOS, upper_doubles, "Each one is worth 2"),
    Mistake("removes while looping", SMALL, removes_while_looping, "longer run"),
    Mistake("running total", TOTAL, running_total_added, "each die once"),
    Mistake("sum stops at match", THREE, sum_stops_at_match, "sum of all five"),
    Mistake("first pair decides", LARGE, large_decided_by_first_pair, "part of a run"),
    Mistake("house removes one", HOUSE, house_removes_one, "four alike plus one"),
    Mistake("string search", SMALL, small_by_string, "3-4-5-6"),
    when("or inside and", SMALL, lambda d: 3 in d and 4 in d and (1 in d or 2 in d or 5 in d),
         "four faces in a row"),
    when("missing brackets", LARGE, lambda d: has(d, (2, 3, 4, 5)) and 1 in d or 6 in d,
         "any roll with a 6"),
    when("large lacks an end", LARGE, lambda d: 1 not in d or 6 not in d, "five faces in a row"),
    when_sorted("typo in a run", SMALL,
                lambda d: has(d, RUNS[0]) or has(d, RUNS[1]) or has(d, (3, 4, 6)), "gap"),
    when_sorted("house middle ignored", HOUSE, lambda d: d[0] == d[1] and d[3] == d[4]
                and d[0] != d[4], "two pairs"),
    when("house in one count", HOUSE, lambda d: any(n == 3 and n == 2 for n in counts(d)), "never"),
    when("chained equals", THREE, lambda d: d[0] == d[1] or d[1] == d[2], "die"),
    when("four by index", FOUR, lambda d: max(counts(d, range(len(d)))) >= 4, "sixes"),
    when("face for count", THREE, lambda d: max(d) >= 3, "how many"),
    when_sorted("four at the top", FOUR, lambda d: d[1] == d[4], "some places"),
    Mistake("face to a power", FOURS, lambda d: 4 ** d.count(4), "Each one is worth 4"),
    Mistake("chance excludes patterns", CHANCE, lambda d: sum(d) * (max(counts(d)) < 3),
            "need not form"),
    Mistake("yahtzee pays face times ten", YAHTZEE,
            lambda d: d[0] * 10 if d.count(d[0]) >= 4 else 0, "worth 50"),
    when("two sizes of group", HOUSE, lambda d: len(set(counts(d, d))) == 2, "both of those"),
    when("groups of one size", YAHTZEE, lambda d: len(set(counts(d, d))) == 1, "no two dice match"),
    when("small as in Yacht", SMALL, lambda d: has(d, range(1, 6)), "wants a longer run"),
    when("three and a stray", SMALL, lambda d: streak(unique(d), 1) >= 3 and len(set(d)) >= 4,
         "run of three is not enough"),
    when("exact run from the lowest", SMALL, lambda d: streak(unique(d), 1) == 4
         and unique(d)[:4] in RUNS, "need not start at the lowest"),
    when("three unsorted", SMALL, lambda d: streak(d, 1) >= 3, "rising order, a run of three"),
    when("last face for count", FOUR, lambda d: [*dict.fromkeys(d)][-1] >= 4, "in place of counts"),
    pays("first die times four", FOUR, lambda d: 4 * d[0], "4 times the first die"),
    pays("position for face", FOUR, lambda d: 4 * counts(d).index(max(counts(d))), "1 less"),
    pays("three without sixes", THREE, lambda d: sum(x for x in d if x < 6), "leaves out a face"),
    when("count survives a missing 2", SMALL,
         lambda d: has(d, (1, 3, 4, 5)) or any(has(d, r) for r in RUNS), "past a missing face"),
    when("four of five faces", SMALL, lambda d: len(set(d) - {6}) == 4, "no notice of sixes"),
    when("bracket closed early", LARGE, lambda d: has(d, range(1, 6)) or 2 in d and 6 in d,
         "any roll with a 2 and a 6"),
    when("sorted is a straight", LARGE, lambda d: d == sorted(d), "by exactly 1"),
    when("four dice rise", SMALL, lambda d: min(steps(d[:4])) > 0, "by exactly 1"),
    when("two or three faces", THREE, lambda d: len(set(d)) > 1 and max(counts(d)) >= 3,
         "only one face"),
    Mistake("and chain pays sum", LARGE, lambda d: sum(d) * (4 and 5 in d), "looks only for b"),
]
