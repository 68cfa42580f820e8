"""The two ways to run an assignment's tests: apart from the student's code, or beside it."""
