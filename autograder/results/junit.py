"""Results as JUnit XML, which most CI services can show."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ..feedback.text import points
from .document import Results
from .terminal import plain_output

_TAGS = {"failed": "failure", "fault": "error", "not_run": "skipped", "review": "skipped"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def to_junit(results: Results, title: str) -> bytes:
    """Return a test case for each check, hidden ones included."""
    title = _NOT_XML.sub("", title)
    tags = [_TAGS.get(row.extra_data.outcome) for row in results.tests]
    counts = {"tests": len(tags), "failures": tags.count("failure"), "errors": tags.count("error"),
              "skipped": tags.count("skipped"), "time": results.execution_time}
    top = Element("testsuites")
    suite = SubElement(top, "testsuite", {key: str(counts[key]) for key in counts}, name=title)
    scores = {"score": results.score, "max_score": results.extra_data.max_score}
    for row in results.tests:
        check = _NOT_XML.sub("", row.extra_data.id)
        scores |= {f"{check}.score": row.score, f"{check}.max_score": row.max_score}
    properties = SubElement(suite, "properties")  # strict readers allow none in a test case
    for name, amount in scores.items():
        SubElement(properties, "property", name=name, value=points(amount))
    for row, tag in zip(results.tests, tags):
        case = SubElement(suite, "testcase", classname=title, name=_NOT_XML.sub("", row.name),
                          time="0")
        trace = row.extra_data.trace if tag == "error" else ""
        text = _NOT_XML.sub("", f"{plain_output(row)}\n{trace}".strip())
        if tag:
            SubElement(case, tag, message=text.partition("\n")[0]).text = text
        elif text:
            SubElement(case, "system-out").text = text
    indent(top)
    return bytes(tostring(top, "utf-8", xml_declaration=True))
