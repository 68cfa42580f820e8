"""The tests that a student wrote, and the statements that they run."""
