"""What runs inside the sandbox when an existing autograder's own script does the grading."""
