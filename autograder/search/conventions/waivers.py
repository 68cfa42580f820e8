"""Words that spare students some inputs: "You need not handle an empty list"."""

import re

from ..task.stated import says

_NO_NEED = r"(?:\bnot?|n't|never) (?:\w+ )?(?:need|have|required|expected) to|\bneed(?: not|n't)"
_HANDLE = r"(?:handle|worry about|deal with|(?:account|check|test|cater) for)"
_SPARED = rf"(?:(?:{_NO_NEED}) (?:{_HANDLE}|consider|support)|(?:do not|don't) {_HANDLE})"
_NEVER = r"(?:will not|won't|will never|never|(?:do|is|are)(?: not|n't)|(?:is|are) never)(?: ever)?"
_PASSED = r"(?:tested|passed|given|called)"
# The group is what students need not handle.
_WAIVERS = (
    rf"{_SPARED} (.*)", r"what happens (?:for|when|if|on|with) (.*) is up to you",
    rf"\b(?:(?:we|i|tests?|grader) {_NEVER} (?:test|pass|give|call|use|include)"
    rf"|(?:you|function|it) {_NEVER} (?:receive|(?:be )?{_PASSED}))\b(.*)",
    r"\b(?:undefined|unspecified|not (?:defined|specified)|(?:does not|doesn't) matter what"
    r"(?: \w+){1,3}?|(?:may|can) do anything) (?:for|when|if|on|with) (.*)",
    rf"([^,]*?) (?:{_NEVER} (?:(?:be )?{_PASSED}|occur|happen)|(?:\w+ )?(?:{_NO_NEED}) be handled"
    r"|(?:is|are) not your (?:problem|concern))\b")
_STILL_OWED = r"separately|specially|special case|differently|\bin the (result|answer|output)"
_VALID = (r"\b(assume (that )?|(?=\w+ \w+ (is|are|will) always))((the|all|every|each) )?"
          r"(\w+ ){1,2}(is|are|will be|will always be) (always )?"
          r"(valid\b(?! index| position)|well.formed|correctly formatted)"
          rf"|{_SPARED} (invalid|bad|malformed) \w+|\bno (input validation|error handling) is")
UNCHECKED = rf"(?i)(?:{_NO_NEED}) (?:check|verify|validate|make sure|ensure)(?! for| if)(?: that)?"


def waiver_in(sentence: str) -> re.Match[str] | None:
    """Return the words of a waiver. Its group has the inputs that will not come."""
    found = (re.search(one, sentence, re.IGNORECASE) for one in _WAIVERS)
    return None if says(_STILL_OWED, sentence) else next(filter(None, found), None)


def rules_out_bad_input(text: str) -> bool:
    """Say whether the task promises valid input, and never says what to do with any other."""
    rest = re.sub(_VALID, "", text, flags=re.IGNORECASE)
    return rest != text and not says(
        r"\b(if|when|unless|until|else|other|raise|invalid|error|again|skip)", rest)
