"""matplotlib plots: read as data and labels, and judged by those."""
