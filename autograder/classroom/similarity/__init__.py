"""Finds uploads whose code is alike."""
