"""Turns findings into text, for results.json, the terminal, check.py and the class report."""

from collections.abc import Iterable

from .finding import Finding, Place


def render(findings: Iterable[Finding]) -> str:
    """Return findings as a student reads them. A hint that several share is given once, last."""
    found = list(findings)
    lines = []
    for finding, following in zip(found, [*found[1:], Finding()]):
        lines += facts(finding)
        if finding.hint and finding.hint != following.hint:
            lines.append(f"Hint: {finding.hint}")
    return "\n".join(lines)


def facts(finding: Finding) -> list[str]:
    """Return all of a finding but its hint."""
    parts = [finding.message, _call(finding), *map(quote, finding.places), *finding.details,
             finding.trace]
    return [part for part in parts if part]


def headline(finding: Finding) -> str:
    """Return a finding's first line."""
    return "".join(facts(finding)[:1]).partition("\n")[0]


def quote(place: Place) -> str:
    """Return a place and its line of source."""
    inside = f", in {place.function}" if place.function else ""
    where = place.where or f"{place.file}, line {place.line}"
    return f"{where}{inside}:\n    {place.text}" if place.text else ""


def _call(finding: Finding) -> str:
    what = finding.happened or finding.got and f"returned {finding.got}"
    if not what:
        return ""
    expected = f"; expected {finding.expected}" if finding.expected else ""
    return f"{finding.ran or 'Your code'} {what}{expected}."
