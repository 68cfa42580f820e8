"""Writes one case from the forms and a tape: its values, files, steps and typing."""
