"""Runs the tests that a student wrote, alike for check.py and the grader. Ships in the handout."""
