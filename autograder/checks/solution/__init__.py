"""The checks that compare the student's code with the solution."""
