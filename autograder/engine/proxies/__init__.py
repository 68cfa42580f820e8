"""The student's objects as checks see them."""
