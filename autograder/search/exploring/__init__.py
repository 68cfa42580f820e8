"""Tries many cases, and chooses those that students get."""
