"""Runs a suite that was written for another runner, apart from the student's code."""
