"""Turtle drawings: recorded with no display, and judged by the picture."""
