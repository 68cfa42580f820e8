"""Style rules and beginners' explanations, shared by the grader and the handout's check.py."""
