"""Learns the form of each input from its annotation, and from what the code does with it."""
