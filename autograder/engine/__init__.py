"""Runs checks under pytest: the plugin, the rubric and the `student` fixture."""
