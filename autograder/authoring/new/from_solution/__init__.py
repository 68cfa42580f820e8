"""`new --from solution.py`: a whole assignment from one file."""
