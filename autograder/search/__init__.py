"""Makes cases from a solution. It needs only the standard library, and runs in a worker."""
