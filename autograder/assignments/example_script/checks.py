"""The rubric. Each text is what is typed in one run. The solution gives the right output."""

from gradescope_utils.autograder_utils.decorators import weight

from autograder.api import Student, check_constructs, check_script


@weight(5)
def test_summary(student: Student) -> None:
    """The average and the best score are right."""
    check_script(student, "scores.py", ["8\n5\n\n", "7\n\n", "0\n\n", "5\n10\n5\n\n", "2\n9\n\n"],
                 public=1)


@weight(2)
def test_no_scores(student: Student) -> None:
    """With no scores, the program says so."""
    check_script(student, "scores.py", ["\n"])


@weight(2)
def test_bad_scores(student: Student) -> None:
    """A score outside 0 to 10 is left out."""
    # Leave the list out, and the grader makes up the typing.
    check_script(student, "scores.py", ["11\n\n", "-1\n4\n\n", "10\n11\n0\n\n"], public=1)


@weight(1)
def test_constructs(student: Student) -> None:
    """The program uses a loop, and neither sum() nor max()."""
    student.needs("summary")
    check_constructs(student)
