"""Reads quiz scores, and prints their average and the best one."""

# Write your program here.
