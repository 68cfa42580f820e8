"""Kinds of values that chance seldom makes, such as phrases, dates, graphs and mazes."""
