"""What a student is told about tests that do not run."""

from ...feedback.finding import Finding
from ...feedback.topics import Topic


def no_tests(file: str) -> Finding:
    """Say that a file has no tests."""
    return Finding(
        f"{file} has no tests.", topic=Topic("no_tests", "No tests found"),
        hint="a test is a function, or a method of a unittest.TestCase class, whose name begins "
             "with test_.",
    )


def unfilled_parameter(test: str, parameter: str) -> Finding:
    """Say that pytest has no fixture for a test's parameter."""
    return Finding(
        f"{test} has a parameter, {parameter}, that nothing fills in.",
        hint="a test takes no parameters, except self when it is in a class.",
        topic=Topic("test_has_parameter", "A test has a parameter"),
    )


def is_skip(kind: str) -> bool:
    """Say whether an exception of this name means that a test was skipped."""
    return kind in ("Skipped", "SkipTest", "XFailed")
