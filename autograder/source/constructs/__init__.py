"""What code must use, and what it must not."""
