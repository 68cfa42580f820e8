"""What the grader asks of a worker to judge constructs."""

from ...source.constructs.judge import Rules
from ...source.style.verdict import Verdict
from .action import Action

# The files, the rules, and the modules that the assignment supplies.
CONSTRUCTS: Action[[tuple[str, ...], Rules, tuple[str, ...]], Verdict] = Action(
    "constructs", Verdict
)
