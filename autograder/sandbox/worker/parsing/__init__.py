"""What only the workers that judge constructs load."""
