"""The misunderstandings that the wrong rolls can show. Each is the same in every box."""

from collections.abc import Sequence

from autograder.api import Topic

from .boxes import FACE_NAMES
from .wording import POSITIONS, listing

ADDS_ALL = Topic("adds_all", "Adds all five dice in ones to sixes")
BACKWARDS = Topic("backwards", "Has a condition backwards")
COUNTS_ONLY = Topic("counts_only", "Counts the dice without adding their faces")
EXACTLY = Topic("exactly", "Asks for exactly that many, where at least that many is meant")
FIVE_ALIKE = Topic("five_alike", "Pays five alike where it does not fit")
GAPS = Topic("gaps", "Takes faces with a gap for a straight")
HALF_A_HOUSE = Topic("half_a_house", "Checks only half of a full house")
MATCHING_ONLY = Topic("matching_only", "Adds only the matching dice")
MISSES_A_RUN = Topic("misses_a_run", "Misses one of the runs")
NEVER_REFUSES = Topic("never_refuses", "Never turns a roll down")
NEVER_SCORES = Topic("never_scores", "Always scores 0")
NO_ZERO = Topic("no_zero", "Gives something other than 0 for no score")
ONE_DIE = Topic("one_die", "Counts only the dice that match one die")
ORDER = Topic("order", "The answer depends on the order of the dice")
OTHER_RULE = Topic("other_rule", "Uses another category's rule")
PAYS_SUM = Topic("pays_sum", "Pays the sum in place of fixed points")
RUN_LENGTH = Topic("run_length", "Asks for a run of the wrong length")
SAME_ANSWER = Topic("same_answer", "Ignores the dice")
TWO_FACES = Topic("two_faces", "Takes any two faces for a full house")
WRONG_COUNT = Topic("wrong_count", "Counts to the wrong number of dice alike")
WRONG_DICE = Topic("wrong_dice", "Adds the wrong dice")
WRONG_POINTS = Topic("wrong_points", "The right rolls get the wrong points")


def unseen_dice(positions: Sequence[int]) -> Topic:
    """Return the topic for code that ignores the dice at these positions."""
    if len(positions) == 1:
        return Topic(f"unseen_die:{positions[0]}", f"Leaves out the {POSITIONS[positions[0]]} die")
    return Topic("unseen_dice", "Leaves out some of the dice")


def unseen_faces(faces: Sequence[int]) -> Topic:
    """Return the topic for code that ignores these faces."""
    return Topic(f"unseen_faces:{''.join(map(str, faces))}",
                 f"Overlooks the {listing([FACE_NAMES[face] for face in faces], 'and')}")
