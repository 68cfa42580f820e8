"""A case, what is observed when it runs, and the one comparison. Standard library only."""
