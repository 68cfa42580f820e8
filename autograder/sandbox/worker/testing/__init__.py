"""What a worker does that has pytest and pytest-cov."""
