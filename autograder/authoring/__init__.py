"""Proves an assignment sound and turns it into the files that an instructor hands out."""
