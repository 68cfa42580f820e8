"""All that the grader and its workers both know: actions, messages and how values cross."""
