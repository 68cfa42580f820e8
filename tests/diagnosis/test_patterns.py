"""What is said of all the failing inputs, and of all the wrong answers."""

import pytest

from autograder.diagnosis import relations, traits
from autograder.diagnosis.relations import shared_relation
from autograder.diagnosis.traits import shared_trait

LISTS = [[3], [1, 2, 5], [2, 4, 9], [4, 7]]
PAIRS = [(2, [2, 5, 9]), (4, [3, 4, 8]), (3, [1, 3, 7]), (6, [5, 9, 7])]
# words: failing inputs, and passing ones
OF_ONE = {
    "is empty": ([[]], LISTS), "is 0": ([0], [1, -2, 5]), "is negative": ([-1, -4], [0, 2, 5]),
    "has length 1": ([[1], [7]], LISTS[1:]),
    "has the same item more than once": ([[1, 1, 2], [5, 2, 2]], LISTS),
    "has a tie for its largest number": ([[1, 2, 2], [5, 5]], [*LISTS, [1, 1, 2]]),
    "holds a negative number": ([[-1, 2], [-5, 1, 3]], LISTS),
    "holds only negative numbers": ([[-2, -1], [-5]], [*LISTS, [-1, 2]]),
    "holds a 0": ([[0, 2], [0, 1, 3]], LISTS),
    "has an even length": ([[1, 2], [1, 3, 4, 6]], LISTS[:3]),
    "is not in ascending order": ([[2, 1], [1, 6, 4]], LISTS),
    "has a capital letter": (["Ann", "bO"], ["ann", "bo", "cleo"]),
}
OF_TWO = {
    "equals {}": ([(2, 2), (5, 5)], [(2, 3), (5, 1), (4, 9)]),
    "is in {}": (PAIRS[:3], [(6, [5, 9, 7]), (1, [2, 3, 4]), (3, [2, 4, 5])]),
    "is not in {}": ([PAIRS[3], (1, [2, 3, 4])], PAIRS[:3]),
    "is the last item of {}": ([(9, [2, 5, 9]), (8, [3, 4, 8])], PAIRS),
    "is larger than every number in {}": ([(10, [2, 5, 9]), (9, [3, 4, 8])], PAIRS),
}
# words: pairs of a wrong and a right answer
RELATIONS = {
    "is True where it should be False": [(True, False)] * 2,
    "is False where it should be True": [(False, True)] * 2,
    "is the right one, rounded down": [(2, 2.5), (3, 3.75)],
    "is 1 too large": [(3, 2), (8, 7)], "is 1 too small": [(1, 2), (6, 7)],
    "has the wrong sign": [(-2, 2), (7, -7)],
    "is the right one, rounded": [(2.3, 2.26), (3.8, 3.76)],
    "differs only in capital and small letters": [("ann", "Ann")],
    "differs only in white space": [("a b ", "a b")],
    "is the right one reversed": [([3, 2, 1], [1, 2, 3])],
    "has the right {item}s in another order": [([2, 1, 3], [1, 2, 3])],
    "lacks the last {item}": [([1, 2], [1, 2, 3])], "lacks the first {item}": [([2, 3], [1, 2, 3])],
    "has one or more {item}s missing": [([1, 3], [1, 2, 3])],
    "has all the right {item}s, and more": [({1, 2}, {1})],
    "has the right keys, but not the right values": [({"a": 1}, {"a": 2})],
    "lacks one or more keys": [({}, {"a": 2})],
    "has all the right keys, and more": [({"a": 1, "b": 1}, {"a": 1})],
    "is 0": [(0, 5), (0, 7), (0, 9)],
}


@pytest.mark.parametrize("words", OF_ONE)
def test_a_trait_of_one_argument(words):
    trait = shared_trait(*([(one,) for one in some] for some in OF_ONE[words]))
    assert (trait.words, trait.exact) == (f"the argument {words}", True)


@pytest.mark.parametrize("words", OF_TWO)
def test_a_trait_of_two_arguments(words):
    said = shared_trait(*OF_TWO[words]).words
    assert said == f"the first argument {words.format('the second argument')}"


@pytest.mark.parametrize("words", RELATIONS)
def test_a_relation(words):
    assert shared_relation(RELATIONS[words]).words == words.format(item="item")


def test_no_trait_or_relation_is_without_a_test():
    assert [one[0] for one in traits.OF_ONE + traits.OF_TWO] == [*OF_ONE, *OF_TWO]
    assert {one.words for _, some in relations.BY_TYPE for one in some} == {*RELATIONS} - {"is 0"}


def test_nothing_is_said_that_may_be_chance():
    assert shared_trait([([1, 1],), ([2, 2, 3],)], [([],)]) is None
    assert shared_trait([([1, 1],)], [([2, 2],), ([3, 3, 1],), ([4],)]) is None
    assert shared_relation([(3, 2), (9, 4)]) is None
