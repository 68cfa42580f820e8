"""Runs an existing autograder's own script in the sandbox, beside the student's code."""
