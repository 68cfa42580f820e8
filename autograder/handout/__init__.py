"""The handout's check.py. It runs on a student's own computer, Windows included."""
