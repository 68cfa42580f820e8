"""The first line at which two texts differ, and the words for it."""

import random

import pytest

from autograder.feedback.differences import first_difference, lines_of


@pytest.mark.parametrize("got, expected, line, words", [
    ("a\nHi \n", "a\nHi\n", 2, "Yours has 1 space too many at the end of this line."),
    ("x\n", "  x\n", 1, "Yours is missing 2 spaces at the start of this line."),
    ("Hi Ada !\n", "Hi Ada!\n", 1, "only in spacing: yours has an extra space after 'Ada'."),
    ("a:1\n", "a: 1\n", 1, "yours is missing a space after 'a:'."),
    ("a\tb\n", "a b\n", 1, "a tab (\\t) in place of a space"),
    ("a\r\n", "a\n", 1, "carriage return"),
    ("hello\n", "Hello\n", 1, "only in upper and lower case"),
    ("hello \n", "Hello\n", 1, "only in spacing and in upper and lower case"),
    ("Hello Ada\n", "Hello, Ada!\n", 1, "only in punctuation"),
    ("Sum 3.0\n", "Sum 3.00\n", 1, "should be written 3.00, not 3.0"),
    ("1999-09-8\n", "1999-09-08\n", 1, "should be written 08, not 8"),
    ("3.3333 m\n", "3.3 m\n", 1, "Yours has 3.3333. Rounded to 1 decimal place, that is 3.3."),
    ("66.67%\n", "67%\n", 1, "Rounded to a whole number, that is 67."),
    ("a:\xa0b\n", "a: b\n", 1, "U+00A0"), ("a\u200bb\n", "ab\n", 1, "U+200B"),
    ("H\u0435llo\n", "Hello\n", 1, "U+0435"),
    ("a", "a\n", 1, "no line break"),
    ("a\n", "a", 1, "with a line break"),
    ("a\n", "a\nb\nc\n", 2, "missing 2 lines at the end"),
    ("a\n\n", "a\n", 2, "1 blank line too many"),
    ("x=1\na\nx=2\nb\n", "a\nb\n", 1, "an extra line here"),
    ("a\nc\n", "a\n\nc\n", 2, "missing a blank line here"),
    ("1 2 3\n", "1\n2\n3\n", 1, "should be on separate lines"),
    ("1\n2\n", "1 2\n", 1, "should be on one line"),
])
def test_what_the_eye_misses_is_named(got, expected, line, words):
    found = first_difference(got, expected)
    assert found.line == line and words in found.words


@pytest.mark.parametrize("got, expected", [
    ("-3\n", "3\n"), ("1.5\n", "15\n"), ("1\n2\n", "2\n3\n"), ("**\n", "***\n"), ("10\n", "1\n"),
    ("3.366\n", "3.3\n"), ("2.5\n", "2\n"), ("#\n#\n#\n", "#\n##\n#\n"),
])
def test_a_wrong_answer_is_not_called_a_slip(got, expected):
    assert first_difference(got, expected).words == ""


def test_a_long_line_is_shown_where_it_differs():
    details = first_difference("x" * 900 + "yours", "x" * 900 + "right").details()
    assert "yours" in details[1] and "right" in details[2] and len(details[1]) < 130


def test_the_line_that_is_named_is_the_first_that_differs():
    pick = random.Random(0)
    for _ in range(3000):
        got, expected = ("".join(pick.choices("aA 1.\n\n\t", k=pick.randrange(7))) for _ in "12")
        found = first_difference(got, expected)
        assert (found is None) == (got == expected)
        if found:
            at = found.line - 1
            assert lines_of(got)[:at] == lines_of(expected)[:at]
            assert found.got == [*lines_of(got), None][at]
            assert found.expected == [*lines_of(expected), None][at]
            assert found.got != found.expected or "line break" in found.words
