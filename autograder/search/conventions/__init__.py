"""Narrows each form to what the task means, by its names, docstrings and examples."""
