"""`autograder build`: the zips that an instructor hands out."""
