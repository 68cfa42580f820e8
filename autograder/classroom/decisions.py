"""What the staff decide about a submission, and which of their decisions are in force."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import PureWindowsPath

from ..feedback.text import points

COLUMNS = ("student", "check", "points", "comment", "grader", "file", "line", "out_of", "upload",
           "id", "replaces")
# These stand in place of a check. No check's id has brackets round it.
TOTAL, DAYS_LATE, CONFIRM = "(total)", "(days_late)", "(confirm)"
FULL = "full"  # in place of the points


@dataclass(frozen=True)
class Decision:
    """One row of a file of decisions. With no `points`, it is a comment or a withdrawal."""

    student: str
    check: str
    points: float | None
    comment: str = ""
    grader: str = ""
    file: str = ""
    line: int = 0
    out_of: float | None = None  # what the check was worth at the time
    upload: str = ""  # a digest of the files that it was made for
    id: str = ""
    replaces: tuple[str, ...] = ()
    is_full: bool = False  # it passes the check, even one that is worth 0
    from_file: str = ""
    from_line: int = 0
    submission: str = ""  # its name in the download

    @property
    def origin(self) -> str:
        """Where the row was read."""
        return f"{PureWindowsPath(self.from_file).name}, line {self.from_line}"

    @property
    def by(self) -> str:
        """Who made it or, if the row does not say, where it came from."""
        return self.grader or self.origin

    @property
    def is_typed(self) -> bool:
        """Whether it was typed, and not made in the report."""
        return self.id.startswith("t")

    @property
    def amount(self) -> str:
        """The points, as a file gives them."""
        return FULL if self.is_full else "" if self.points is None else points(self.points)

    @property
    def gives_all(self) -> bool:
        """Whether it gave all that the check was worth."""
        return self.is_full or bool(self.out_of) and self.points == self.out_of


@dataclass
class Decided:
    """One submission's decisions. `ids` has those of replaced ones too."""

    applied: list[Decision] = field(default_factory=list)
    disagreements: list[list[Decision]] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)
    other_names: list[str] = field(default_factory=list)  # under which it once had decisions

    def setting(self, check: str) -> Decision | None:
        """Return the decision that gives a check its points. Of equal ones, the latest."""
        return next((one for one in reversed(self.applied)
                     if one.check == check and one.points is not None), None)


def add_up(decisions: list[Decision]) -> Decided:
    """Sort out one submission's decisions. Their order changes no score."""
    replaced = {id for one in decisions for id in one.replaces}
    once = {(one.id, one.check, one.amount, one.comment): one for one in reversed(decisions)}
    in_force = [one for one in reversed(once.values()) if one.id not in replaced
                and (one.points is not None or one.comment or one.check == CONFIRM)
                and not (one.replaces and one.points is None and not one.comment)]
    by_check = defaultdict(list)
    for one in in_force:
        if one.points is not None and one.check != CONFIRM:
            by_check[one.check].append(one)
    disagreements = [
        sides for check, sides in by_check.items()
        if len({FULL if one.gives_all and check != TOTAL else one.points for one in sides}) > 1]
    applied = [one for one in in_force if not any(one in sides for sides in disagreements)]
    return Decided(applied, disagreements, list(dict.fromkeys(one.id for one in decisions)))
