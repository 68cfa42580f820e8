"""What the grader asks of a worker about pictures, outside a case."""

from .action import Action

# All that was drawn and plotted so far, as `cases.pictures.take` gives it.
PICTURES: Action[[], dict[str, str] | None] = Action("pictures", dict[str, str] | None)
