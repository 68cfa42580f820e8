"""From failing cases to a line, a cause and a hint. Nothing here changes a score."""
