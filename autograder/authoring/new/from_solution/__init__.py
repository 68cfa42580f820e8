"""`new --from solution.py`: a whole assignment from the files of a solution."""
