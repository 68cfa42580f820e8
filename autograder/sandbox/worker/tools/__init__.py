"""Actions that need pytest, coverage or flake8. Only the second, heavier warm process has them."""
