"""check_function: compares a function of the student's with the solution's."""
