"""The style rules."""
