"""An exception or a stop in student code, in words for a beginner and at their own line."""
