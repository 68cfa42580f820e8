"""Findings, plain explanations and the one renderer. Standard library only: students get it."""
