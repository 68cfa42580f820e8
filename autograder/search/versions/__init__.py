"""Runs a case on the solution, on wrong versions of it, and on other right ones."""
