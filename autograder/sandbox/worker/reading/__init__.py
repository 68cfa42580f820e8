"""What a worker does that has flake8. It runs no student code, so it can be believed."""
