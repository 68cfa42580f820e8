"""Ready-made checks that many assignments want."""
