"""Explain why the wrong rolls qualify, from which of them a student's code accepts."""

from collections.abc import Iterable, Mapping
from itertools import chain, combinations, pairwise

from .boxes import FACE_NAMES, FACES, Box, Kind, Roll, hands, shape
from .evidence import POSITIONS, Finding, hand_of, listing, no_guess, requirement, why_unseen
from .suspects import Suspect, enough_together, wrongly_accepted, wrongly_refused

Verdicts = Mapping[Roll, bool]


def explain_condition(box: Box, accepts: Verdicts) -> list[Finding]:
    """Return the misunderstandings behind these verdicts: none if all are right."""
    hand = hand_of()
    qualifies = {each: box.score(each) > 0 for each in hands()[0]}
    seen = {(hand[roll], verdict) for roll, verdict in accepts.items()}
    wrong = {each for each, verdict in seen if verdict != qualifies[each]}
    sometimes_right = {each for each, verdict in seen if verdict == qualifies[each]}
    if not wrong:
        return []
    if confusion := _faces_for_counts(box, accepts):
        return [confusion]
    if not wrong & sometimes_right:
        whole = _as_a_whole(box, dict(seen), not sometimes_right)
        if whole:
            return [whole]
        return _by_ignored_face(box, dict(seen), wrong) or _by_hands(box, wrong, set(dict(seen)))
    position = _by_position(box, accepts)
    if box.kind is Kind.STRAIGHT:
        # Which hands a partial look at a run gets wrong is an accident, not a second cause.
        found = [finding for finding in (_by_direction(accepts), position) if finding]
        return found or _by_order(box, accepts)
    if position:
        return [position, *_by_hands(box, wrong - sometimes_right, set(dict(seen)))]
    return _by_order(box, accepts)


def _faces_for_counts(box: Box, accepts: Verdicts) -> Finding | None:
    """Recognize a test of matching dice that tells apart rolls which differ only in their faces."""
    none_alike, all_alike = ({verdict for roll, verdict in accepts.items()
                              if len(set(roll)) == faces} for faces in (5, 1))
    if (box.kind is Kind.STRAIGHT or box.size == 5 or True not in none_alike
            or {True, False} not in (none_alike, all_alike)):
        return None
    return Finding("looks at faces in place of counts", "your code accepts some rolls in which no "
                   "two dice match, and treats some faces differently. Only how many dice match "
                   "matters here. Is a face being compared where a count should be?")


def _as_a_whole(box: Box, accepts: Verdicts, all_wrong: bool) -> Finding | None:
    """Recognize a condition, given by hand, that has little to do with the box."""
    need = f"{box.name} needs {requirement(box)}"
    if all(accepts.values()):
        return Finding("never enforces its condition", "your code never turns a roll down, but "
                       f"{need}. Is that tested, and can your test ever be false? A number or list "
                       "on its own beside `or` counts as true, as does a function not called.")
    if not any(accepts.values()):
        return never_scores(box)
    if all_wrong:
        return Finding("has its condition backwards", "your code pays exactly the rolls that "
                       f"should get 0. Check which way round your condition is: {need}.")
    for faces in (faces for size in range(1, 6) for faces in combinations(FACES, size)):
        if all(verdict == any(face in hand for face in faces) for hand, verdict in accepts.items()):
            return Finding("checks for a single face", f"any roll with a {listing(faces)} scores, "
                           "as can happen with `a and b in c`, which looks only for b. Each side "
                           f"of `and` or `or` is a separate test, and {need}.")
    return None


def never_scores(box: Box) -> Finding:
    """Explain an answer of 0 for every roll."""
    if box.kind in (Kind.UPPER, Kind.SUM):
        doubt = "Does anything get added to the total, and is that total what you return?"
    else:
        doubt = ("Can its condition ever be true, and are the points then returned? Print the "
                 "values that the condition compares.")
    return Finding("never scores", f"no roll ever scores. Is your code for {box.name} written, and "
                   f"is it reached? {doubt}")


def _by_ignored_face(box: Box, accepts: Verdicts, wrong: set[Roll]) -> list[Finding]:
    """Recognize a test of runs that is wrong both ways and blind to one face."""
    if box.kind is not Kind.STRAIGHT or len({accepts[hand] for hand in wrong}) < 2:
        return []
    ignored = [face for face in FACES
               if _decided_by((frozenset(hand) - {face} for hand in accepts), accepts)]
    if len(ignored) != 1:
        return []
    face, = ignored
    without = {hand for hand in accepts if face not in hand}
    return [Finding("misses a face", f"your code takes no notice of {FACE_NAMES[face]}: does it "
                    "try every face from 1 to 6?"),
            *_by_hands(box, wrong & without, without)]


def _by_direction(accepts: Verdicts) -> Finding | None:
    """Recognize a test of runs that sees whether the dice go up, but not by how much."""
    directions = (tuple((a < b) - (a > b) for a, b in pairwise(roll)) for roll in accepts)
    if not _decided_by(directions, accepts):
        return None
    return Finding("compares dice without measuring the step", "your code only notices which of "
                   "two dice is higher, but a run climbs by exactly 1. The dice can also "
                   "come in any order: being sorted does not make them a straight.")


def _by_position(box: Box, accepts: Verdicts) -> Finding | None:
    """Recognize a condition that ignores some dice, or rests on one."""
    unseen = [position for position in range(5)
              if _decided_by((roll[:position] + roll[position + 1:] for roll in accepts), accepts)]
    if len(unseen) == 4:
        only, = set(range(5)) - set(unseen)
        return Finding("misses a die", f"only the {POSITIONS[only]} die decides whether your code "
                       "accepts a roll. Where does it test the other four, and do those tests "
                       "affect the answer?")
    if 0 < len(unseen) < 5:
        names = listing([POSITIONS[position] for position in unseen])
        return Finding("misses a die", f"changing the {names} die never changes whether your code "
                       f"accepts a roll. {why_unseen(unseen)}")
    if box.kind is Kind.STRAIGHT:
        return None
    hand = hand_of()
    for position, name in enumerate(POSITIONS):
        matches = [roll.count(roll[position]) for roll in accepts]
        if box.kind is Kind.ALIKE and _decided_by(matches, accepts):
            return Finding("counts only one die's face", "your code only counts the dice that "
                           f"match the {name} die, which need not be one of the matching dice. "
                           "Does every face get its turn before the answer is settled?")
        if _decided_by(zip(matches, (shape(hand[roll]) for roll in accepts)), accepts):
            return Finding("lets one die settle the answer", "your answer depends on how many dice "
                           f"match the {name} die, but they can come in any order. Does your code "
                           "test only that die, or does a loop return too early or overwrite its "
                           "result?")
    return None


def _decided_by(keys: Iterable[object], accepts: Verdicts) -> bool:
    """Say whether rolls with the same key always get the same verdict."""
    first: dict[object, bool] = {}
    return all(first.setdefault(key, verdict) == verdict
               for key, verdict in zip(keys, accepts.values()))


def _by_order(box: Box, accepts: Verdicts) -> list[Finding]:
    """Explain verdicts that depend on order, and what would still be wrong after sorting."""
    topic = "depends on the order of the dice"
    rising = {hand for hand in hands()[0] if hand in accepts}
    wrong = {hand for hand in rising if accepts[hand] != (box.score(hand) > 0)}
    if not wrong:
        return [Finding(topic, "your code is right when the dice are in rising order, but they "
                        "can come in any order. If you sort them, does your test use the sorted "
                        "list?")]
    remaining = [finding._replace(hint=f"even for dice in rising order, {finding.hint}")
                 for finding in _by_hands(box, wrong, rising) if finding.certain][:1]
    return [Finding(topic, "the dice can come in any order. Does your code expect them in certain "
                    "positions, or side by side?"), *remaining]


def _by_hands(box: Box, wrong: set[Roll], judged: set[Roll]) -> list[Finding]:
    """Explain the wrongly accepted hands, then the wrongly refused ones."""
    findings = []
    for scoring, suspects, topic in ((False, wrongly_accepted, "accepts rolls that do not qualify"),
                                     (True, wrongly_refused, "refuses rolls that qualify")):
        peers = {hand for hand in judged if (box.score(hand) > 0) == scoring}
        if wrong & peers:
            kinds = suspects(box, peers - wrong)
            if box.kind is Kind.STRAIGHT and not scoring:
                kinds = chain(kinds, enough_together(box, wrong))
            findings += _best_kinds(kinds, wrong & peers, peers) or [no_guess(box, topic)]
    return findings


def _best_kinds(suspects: Iterable[Suspect], wrong: set[Roll], peers: set[Roll]) -> list[Finding]:
    """Return the fewest and narrowest kinds of hand that account for the wrong ones."""
    kinds = [(members, suspect) for suspect in suspects
             if (members := set(filter(suspect.test, peers))) & wrong
             and (members <= wrong or not suspect.whole)]
    kinds.sort(key=lambda kind: len(kind[0]))
    singles = [(kind,) for kind in kinds]
    pairs = [pair for pair in combinations(kinds, 2) if pair[0][1].topic != pair[1][1].topic
             or pair[0][1].whole]
    best: list[Suspect] = []
    least = float("inf")
    for choice in (*singles, *pairs):
        covered = set().union(*(members for members, _ in choice))
        # A second hint is worth reading only if it makes the fit exact, or far closer.
        cost = len(covered - wrong) * len(choice) ** 2
        if covered >= wrong and cost < least:
            best, least = [suspect for _, suspect in choice], cost
    # Failing a full account, a kind counts only if it makes up most of the wrong hands.
    best = best or [suspect for members, suspect in kinds
                    if members <= wrong and len(members) * 2 > len(wrong)][-1:]
    return [Finding(suspect.topic, suspect.hint) for suspect in reversed(best)]
