"""Tries the handout's examples on the solution, among the files that students get."""

from ...feedback.render import facts
from ...feedback.text import listing
from ...handout.checker_config import EXAMPLES
from ...handout.child import Run
from ...handout.examples import run_on_solution
from ...handout.trial import folder_of
from ...model.assignment import Assignment
from ...model.errors import AssignmentError


def try_examples(
    assignment: Assignment, documents: dict[str, bytes], scripts: list[str]
) -> dict[str, bool]:
    """Return whether each function changed an argument. Object if right code would fail."""
    starter = assignment.part("starter")

    def run(beside: dict[str, bytes], names: list[str]) -> Run:
        with folder_of({**beside, **assignment.solution, **documents}) as folder:
            return run_on_solution(folder, names, scripts)

    at_home = run(starter, list(documents))
    if not at_home.failures:
        return at_home.changes
    with_all = run({**starter, **assignment.supplied}, list(documents))
    public = run(starter, [EXAMPLES]).failures if EXAMPLES in documents else []
    lines = facts((public or at_home.failures)[0])
    text = "\n    ".join(["Right code would fail check.py. Among the handout's files, the solution "
                          "fails this example:", *"\n".join(lines).splitlines()])
    lacking = [name for name, data in assignment.supplied.items() if starter.get(name) != data]
    way_out = "take `public=` out of its check." if public else "change or remove the example."
    if lacking and with_all.failures != at_home.failures:
        named = [name for name in lacking if name in text] or lacking
        text += (f"\nCopy {listing(named)} into starter/, if students may see that. "
                 f"If not, {way_out}")
    else:
        text += f"\nTo mend that, {way_out}"
    if public:
        raise AssignmentError(text)
    print(f"Warning: {text}")  # An example that the instructor wrote may be meant only to be read.
    return with_all.changes
