"""A few numbers in shared memory, by which a worker shows what it is doing without a message."""

Page = memoryview | list[int]
SLOTS = 4
BYTES = 8 * SLOTS
STEP = 0  # rises with each call
INDEX = 1  # the position in a batch, or -1
SLEPT = 2  # the microseconds that student code has slept by its own choice
EXCUSED = 3  # 1 while it waits for the grader, or sleeps and counts that itself
