"""`autograder verify`: proves an assignment before any student meets it."""
