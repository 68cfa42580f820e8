"""What a check is about: its part of the solution, and what its docstrings state."""
