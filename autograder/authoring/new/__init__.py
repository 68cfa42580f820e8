"""`autograder new`: an assignment folder from whatever the instructor has."""
