"""Finds the words of a docstring that describe its inputs, and how firmly they do.

Code may provide for more than they allow. The search then finds the branch for that, and keeps the
cases that lead there, unless students are never told what to do with them.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..forms import Form
from ..task.stated import says
from ..task.type_nouns import FAMILIES
from .false_limits import AN_ASIDE, AN_EXAMPLE, THE_ANSWER
from .statement_reader import AN_ARTICLE, kind_of
from .waivers import UNCHECKED, waiver_in

FIRMLY = (r"assum|precondition|\bpre:|guarantee|\b(count|rely) on\b|\bpromise|(?<=for )granted"
          r"|\b(is|are) (known|sure|certain) to\b"
          r"|\b(you|function) will (\w+ )?be (given|passed)|^expects\b"
          r"|\bcaller('s job| must| will| should| to| ensures| makes sure)\b"
          r"|^only (?=.* will be (passed|tested))"
          r"|\bonly (ever )?(be )?(called|tested) (on|with)")
CONDITIONAL = r"\b(if|when|unless|whether|while|until|otherwise|raises?|else|provided|^where)\b"
_ANY_NOUN = "|".join(FAMILIES.values())
_ADJECTIVE = (r"(?:non-?\w+|positive|odd|even|whole|natural|valid|single|distinct|different|unique"
              r"|(?:lower|upper)[- ]?case|capital|given|sorted|prime|\w+-(?:letter|digit))")
_ABOUT_THE_WORK = (r"\b(if|when|unless|whether|otherwise|else|raises?|returns?|prints?|result|until"
                   r"|answer|output|ignored?|skip\w*|counts?|may|might|can|could|after\w*"
                   r"|provided|^where|so that|once you|you (hand|give) back"
                   r"|(?<=the )(returned|resulting|new (list|array|string)))\b")
_ALWAYS = r"\b(will|always|never|only (\w+ ){0,2}(given|passed|called|tested))\b"
_OF_OTHER_INPUTS = (r"(?<!non-)(?<!non)(negative|empty)|invalid|error|\b(zero|else|any other|none"
                    r"|shorter|longer|fewer|less than|below|not|isn't|when|unless|another)\b"
                    r"|outside|-1\b|\bis 0\b|, or |\bor (less|fewer)")
_AN_ANSWER = r"raise|\b(that|this) case|\b(so|then|just) (\w+ )?(return|print)|instead"
_NEXT_INPUT = r",? and (?=(?:that )?(?:an?|the) (?!is\b|last name))|(?<!\w\w), (?=an? )|, so "
# As in "halve an even number, otherwise triple it".
_ONE_OF_TWO = (r"(?i)\ban? (odd|even|positive) \w+(?=( \w+){0,3}[,;]? (and |but )?(otherwise|else"
               r"|\w+ an? (odd|even|negative))\b)")
_OF_ALL_INPUTS = "you will|only (ever |be )*(call|test)|^only "
_JUDGES = r"\b(whether|true (if|for|when)|(check|test|determine|decide)s? (if|that)|validate)"
_STATES = (r"\b(is|are|has|have|be|been|contains?|consists?|holds?|comes?|given|takes|ask\w*|enter"
           r"|type|always|never)\b|: ")


class Statement(NamedTuple):
    """`meant` are the inputs that it is about, unless it names others."""

    words: str
    meant: list[str]
    is_trusted: bool  # else it may tell of the task, and only its adjectives count
    is_firm: bool
    is_waived: bool = False


def is_a_promise(sentence: str) -> bool:
    """Say whether a sentence tells students that some inputs will not come."""
    if says(r"\bno (guarantee|promise)|\b(can|may) be\b", sentence):
        return False
    is_of_the_work = says(f"{_ABOUT_THE_WORK}|{AN_ASIDE}", sentence)
    return bool(waiver_in(sentence)) or not says(THE_ANSWER, sentence) and (
        says(FIRMLY, sentence) or says(r"\b(always|never) (be|ha\w+|contain)|\b(is|are) (always"
                                       r"|never) (?!\w+ed\b)", sentence) and not is_of_the_work)


def in_sentences(text: str, forms: list[Form]) -> str:
    """Make each entry in a list of parameters a sentence, and name whom its "assumes" is about."""
    name = "|".join(re.escape(form.name) for form in forms if form.name) or "returns"
    entry = rf"\b((?:(?:{name}), )*(?:{name}))(?: ?:| \(\w+\):| --) "
    text = re.sub(rf"(?<![.;:,])(?<!param) (?={entry}|(?i:returns?): )", ". ", text)
    text = re.sub(rf"\b({name}) -- ", r"\1: ", text)
    text = re.sub(rf"\b(?:{name.upper()})\b(?<=\w\w)", lambda found: found[0].lower()
                  if found[0] not in [form.name for form in forms] else found[0], text)
    text = re.sub(rf"({entry}[^.;]*)[.;] ([Aa]ssumes?)\b", r"\1. \2: \3", text)
    text = re.sub(r"(?i)\b(may|can) (?=(safely )?(assum|count on|rely on))", "", text)
    text = re.sub(UNCHECKED, "assume", text)
    return re.sub(rf"({entry}(?:[^.;]*, )?(?:an? )?(?:int|integer|float|number)),? (?=[<>])",
                  r"\1. Assume \2 ", text)  # as in "n: int >= 0"


def split_sentences(text: str) -> list[str]:
    """Cut prose at each full stop and semicolon, and before each field such as `:param`."""
    return [one.strip() for one in re.split(r"(?<!\.\.)[.;?]\)?(?: |$)| (?=:\w+[ :])", text)]


def is_firm(words: str, text: str, is_promised: bool = False) -> bool:
    """Say whether students may rely on some words, and are never told what else to do."""
    rest = text.replace(words, "")
    is_promised = is_promised and not says(_OF_OTHER_INPUTS, rest) and (
        len(re.findall(r"(?i)\b(return|print|give)s?\b", rest)) < 2)
    return (is_promised or says(FIRMLY, words)) and not says(
        r"raise|(?<!false )(?<!true )otherwise(?!,? (return )?false)", text)


def statements(text: str, named: dict[str, Form], is_the_task: str,
               only_answers: bool) -> Iterator[Statement]:
    """Yield the stretches of prose that describe an input, and not the answer or a condition.

    A sentence that matches `is_the_task` may say what the code is to check or to bring about.
    Code that `only_answers` has no work to do on an input that is not as described.
    """
    for sentence in split_sentences(text):
        sentence = re.sub(r"^\(|^[-*] |^:param (\w+ (?=\w+:))?|^[A-Z]\w+: (?=\w+( \(\w+\))?: )",
                          "", sentence)
        sentence = re.sub(f"(?i){THE_ANSWER}|{AN_ASIDE}|^{AN_EXAMPLE}.*", "", sentence)
        if waiver := waiver_in(sentence):
            is_answered = says(_AN_ANSWER, waiver[1] + text.partition(waiver[0])[2])
            yield Statement(waiver[1], _meant(waiver[1], named) or [*named], True, not is_answered,
                            True)
            sentence = sentence[:waiver.start()]
        for words, is_trusted, is_promised in _descriptions(sentence, named, is_the_task):
            is_entry = re.match(r"\w+(, \w+)*: ", words) and not says(r"\b(if|when|unless)\b", text)
            firm = is_firm("assume" if is_entry else words, text, is_promised or only_answers)
            meant = [*named] * (len(named) == 1 and says(_OF_ALL_INPUTS, words))
            for part in () if _defines_another(words, named, text) else re.split(
                _NEXT_INPUT, words
            ):
                meant = _meant(part, named, is_promised) or meant
                yield Statement(part, meant, is_trusted, firm)


def _descriptions(sentence: str, named: dict[str, Form],
                  is_the_task: str) -> Iterator[tuple[str, bool, bool]]:
    """Yield some words, whether they are surely about an input, and whether they promise."""
    plain = re.split(f"(?i){CONDITIONAL}", sentence)[0]
    start = re.split(f"(?i){_ABOUT_THE_WORK}", sentence)[0]
    names = "|".join(named)
    clause = re.search(rf"\b({names})(?:, | \()(which (?:is|has|contains|will)\b.*)", plain)
    # In "the square of n, which is positive", that may be said of the square.
    if clause and (says(rf"{FIRMLY}|\bin ({names})\b", clause[2])
                   or not says(r"\b(of|in|from) $", plain[:clause.start()])):
        yield clause[0], True, True
        plain = plain[:clause.start(2)]
    if cue := re.search(f"(?i){FIRMLY}", plain):
        is_first = says(r"^(is|are|you|function) |^guaranteed to", plain[cue.start():])
        if is_first and not says(_ABOUT_THE_WORK, plain[:cue.start()]):
            yield plain, True, True
            return
        yield plain[cue.start():], True, True
    if says(_STATES, start) and (start == sentence or says(r"^(given|ask)|, $", start)):
        if (is_sure := not says(is_the_task, start)) or not says(r"\bmust\b", start):
            yield start, is_sure, says(rf"{_ALWAYS}|^\s*given (an?|two|\d)\b", start)
        return
    sentence = re.sub(_ONE_OF_TWO, "", sentence)
    work = re.sub(r"(?i)\b(returns?|prints?|gives?|into|to|as|makes?|is) (an?|the) [^\s,]+ \S+", "",
                  re.split(r"(?i)\b(if|when|unless|otherwise|raises?)\b", sentence)[0])
    # "The positive numbers" picks some of a list's items.
    singles = "|".join(name for name in named if kind_of(named[name]) != "list") or "^$"
    for pattern in (
        r"\b\w+, (?:an?|each) [^,]+(?=,|$)|\b\w+ \([^)]+\)",
        rf"(?i)\b(?:an?|two|three|both|at least \w+) (?:{_ADJECTIVE},? )+(?:{_ANY_NOUN}|{names})s?"
        rf"\b(?: of (?:{_ADJECTIVE} )+\w+)?"
        rf"|\b(?:an?|two) (?:{_ANY_NOUN})s? (?:of|with|greater)[^,]*",
        rf"(?i)\b(?:{_ADJECTIVE} (?:(?:{_ANY_NOUN})s? )?|character )(?:{singles})\b(?! (?:in|of) )",
        rf"(?i)\b(?:non-?empty (?:\w+ )?|{_ADJECTIVE} (?:list|array) )(?:{names})\b"
    ):
        yield from ((one, not says(is_the_task, one) and says("prime|digit", one), False)
                    for one in re.findall(pattern, work)
                    if not re.match("An? ", one))  # as the subject, it picks a case


def _defines_another(phrase: str, named: dict[str, Form], text: str) -> bool:
    """Say whether it defines what is sought or judged, as "A prime is an integer above 1" does."""
    found = re.match(r"(?i)an? (?:([\w-]+) )?([a-z]+)(?::(?: [-*])?)? (?:is|has|contains|must)\b",
                     phrase)
    if not found or found[1] in ("valid", "good", "strong", "legal") and " must" in found[0]:
        return bool(found)
    task, noun = text.partition(". ")[0], found[2].lower()
    is_named = any(noun in one.plain_name or one.name == noun[0] for one in named.values())
    if says(_JUDGES, task):
        return not is_named or bool(found[1]) and says(rf"\b{re.escape(found[1])}", task)
    return not (is_named or any(one in re.findall(r"\w\w+", phrase) for one in named)
                or re.fullmatch(_ANY_NOUN, noun) and not says(rf"{noun}s (in|of)\b", task)
                or says(rf"\b(an?|the|two|given) {noun}(?!s (in|of)\b)", task))


def _meant(phrase: str, named: dict[str, Form], is_promised: bool = False) -> list[str]:
    """Return the inputs that a phrase names, or else those of the type that it names first."""
    units = r"|(?<![^ ])[\d.]+ \w+" * (not says(r"\bthere\b", phrase))  # as in "40 hours"
    words = re.findall(r"\w+", re.sub(rf"\b{AN_ARTICLE}{units}", "", phrase))
    if len(named) == 2 and says(r"^(assume )?both (are|have|hold|contain)\b", phrase):
        return [*named]
    if exact := [name for name, form in named.items() if {name, form.name} & {*words}]:
        return exact
    subject = re.split(f"(?i){_STATES}", re.sub(r"(?i)^.*(assum|precond)\w+:?", "", phrase))[0]
    if alike := [name for name in named if name[3:] and says(
        rf"\b{name.rpartition('_')[2].removesuffix('s')}s?\s*(will |must )?$", subject
    )]:
        return alike
    counts = [name for name, form in named.items() if "end of a range" in form.as_read.marks]
    wholes = [name for name, form in named.items() if kind_of(form) in ("list", "dict", "str")]
    if says(r"\bthere (is|are|will)|\bties?\b", phrase) or is_promised and says(
        r"\b(every|each|all|none)\b|at least (one|two)", phrase
    ) and len(wholes) == 1:
        return counts if len(counts) == 1 and "at l" in phrase else wholes * (
            len(wholes) == 1) or [*named] * says(r"\bties?\b", phrase)
    found = re.search(rf"(?i)\b({_ANY_NOUN})(s?)\b(?! (?:list|array))", phrase)
    if not found or not is_promised and says(r"\bfor (\w+ )?$", phrase[:found.start()]):
        return [*named] * (len(named) == 1 and says(
            r"^(assume |that )*(it|the (length|input|argument))\b", phrase))
    kind = next(kind for kind, nouns in FAMILIES.items() if found[1].lower() in nouns.split("|"))
    fitting = [name for name, form in named.items() if kind_of(form) == kind]
    if found[2] and len(fitting) < 2 and not says("letter|character", found[1]):
        # several numbers are then the items of a list
        return [name for name, form in named.items() if kind_of(form) == "list"] or fitting * (
            is_promised)
    return fitting
