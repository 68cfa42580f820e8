"""What a worker does that searches a solution for cases. No grading loads this."""
