"""Results as JUnit XML, which most CI services can show."""

import re
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from ..feedback.text import points
from .document import Results
from .terminal import plain_output

_TAGS = {"failed": "failure", "fault": "error", "not_run": "skipped", "review": "skipped"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_junit(results: Results, title: str, path: Path) -> None:
    """Write a test case for each check, hidden ones included."""
    title = _NOT_XML.sub("", title)
    tags = [_TAGS.get(row.extra_data.outcome) for row in results.tests]
    counts = {"tests": len(tags), "failures": tags.count("failure"), "errors": tags.count("error"),
              "skipped": tags.count("skipped"), "time": results.execution_time}
    top = Element("testsuites")
    suite = SubElement(top, "testsuite", {key: str(counts[key]) for key in counts}, name=title)
    _add_score(suite, results.score, results.extra_data.max_score)
    for row, tag in zip(results.tests, tags):
        case = SubElement(suite, "testcase", classname=title, name=_NOT_XML.sub("", row.name))
        _add_score(case, row.score, row.max_score, id=_NOT_XML.sub("", row.extra_data.id))
        trace = row.extra_data.trace if tag == "error" else ""
        text = _NOT_XML.sub("", f"{plain_output(row)}\n{trace}".strip())
        if tag:
            SubElement(case, tag, message=text.partition("\n")[0]).text = text
        elif text:
            SubElement(case, "system-out").text = text
    indent(top)
    path.parent.mkdir(parents=True, exist_ok=True)
    ElementTree(top).write(path, "utf-8", xml_declaration=True)


def _add_score(parent: Element, score: float, most: float, **more: str) -> None:
    properties = SubElement(parent, "properties")
    for name, value in {**more, "score": points(score), "max_score": points(most)}.items():
        SubElement(properties, "property", name=name, value=value)
