"""What a docstring's words assume of an input, as in "a non-empty string" or "n is odd".

Code may provide for more than that. The search then finds the branch for it, and keeps the cases
that lead there, unless the docstring tells students outright to assume it.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from ..forms import ITEM, NUMBER, NUMBERS, Form, Rule
from ..task.stated import COUNT, count_of, says
from ..values.classics import PERMUTATION

_NOUNS = {"str": "string|text|word|keyword|sentence|message|name|letter|character",
          "list": "list|array|tuple|sequence", "int": "int|integer|number|index|value"}
_ANY_NOUN = "|".join(_NOUNS.values())
_ADJECTIVE = (r"(?:non-?\w+|positive|odd|even|whole|natural|valid|single|distinct|different|unique"
              r"|(?:lower|upper)[- ]?case|capital|given|sorted|\w+-letter)")
_ABOUT_THE_WORK = (r"\b(if|when|unless|whether|otherwise|else|raises?|returns?|prints?|result|until"
                   r"|answer|output|ignored?|skip\w*|counts?|may|might|can|could|after\w*"
                   r"|(?<=the )(returned|resulting|new (?=list|array|string)\w+))\b")
_PROMISED = r"^\s*given (an?|two|\d)\b|\bwill (always )?(be|have)\b"
_OF_OTHER_INPUTS = (r"(?<!non-)(?<!non)(negative|empty)|invalid|error|\b(zero|else|any other|none"
                    r"|shorter|longer|fewer|less than|below|not|isn't|when|unless|another)\b"
                    r"|outside|-1\b|\bis 0\b|, or |\bor (less|fewer)")
_JUDGES = r"\b(whether|true (if|for|when)|(check|test|determine|decide)s? (if|that)|validate)"
_STATES = r"\b(is|are|has|have|be|contains?|holds?|assum\w+|given|takes|ask\w*|enter|type)\b|: "
_AT_LEAST = (rf"(?:at least(?: (?:of )?length)?|minimum(?: length)?(?: of| is)?) (one|{COUNT})\b"
             rf"|(one|{COUNT}) or (?:more|greater|larger|longer)"
             rf"|(?:greater|larger|bigger|more|longer) than (zero|one|{COUNT})\b(?! or eq)")
_AT_MOST = r"(?i)\b(at most|up to|max(imum)?|than) (an? |of )?length"
_SO_LONG = (rf"(?i)\b(?:length(?: of| is)?|exactly|lists? of|tuples? of) {COUNT}\b"
            r"(?! (?:or|to|and|by|at)\b|[-'x])")
_EACH_PERIOD = (r"\bfor (?:each|every) (month|day of the week)\b"
                r"(?! (?:of (?!(?:the|a) year)|in|that))")
_HOLDS_SO_MANY = (rf"\b(?:has|have|holds?|contains?) (?:the )?{COUNT} (?!or|rows|col)\w+s\b"
                  r"(?! or| each| of| for| that| which| with)")
_WAY = (r"(?:in (?:ascending|increasing|(?P<down>descending|decreasing)) order"
        r"|from (?:low|small|(?P<top>high|larg))est to \w+est)")
_FIELD = r"(?: (?:by|of) (?:the |their )?(?P<by>\w+))?"
# Each must end its clause. "from highest to lowest degree" says nothing of the values.
_IN_ORDER = (rf"(?:(?:is|are|be|,) (?:already )?(?:sorted )?|\) ){_WAY}{_FIELD}",
             rf"(?:is|are|be|,) (?:already )?sorted(?: alphabetically)?{_FIELD}(?:,? {_WAY})?",
             r"(?:is|are|be) (?:already )?in order", r"is an? sorted list(?: of \w+)?",
             r"(?:cumulative|odometer)[^,;]*")
_NO_ORDER = r"\b(not|never|then|may|will|should)\b[^,;]*(sorted|order)|in.place"
_APART = r"(not|n't|never|non-?|no two( \w+)?) ?overlap|disjoint"


def assumed_of(forms: list[Form], text: str) -> Iterator[Rule]:
    """Narrow each form to what is said of it. Yield what no form can hold, such as being odd."""
    said: dict[Form, list[str]] = {form: [form.prompt] for form in forms}
    for phrase in _phrases(text, [form.name for form in forms if form.name[1:]]):
        for form in () if _defines_another(phrase, forms, text) else _meant(phrase, forms):
            said[form].append(phrase)
    for form, phrases in said.items():
        inside = form.as_read
        words = "; ".join(phrases)
        is_sequence = form.kind in ("str", "list", "tuple") and "file" not in form.marks
        rules = _number(form, inside, words, forms) if inside.kind in NUMBERS else (
            _sequence(form, words) if is_sequence else ())
        yield from (replace(rule, is_firm=is_firm(words, text)) for rule in rules)


def in_sentences(text: str, forms: list[Form]) -> str:
    """Make each entry in a list of parameters a sentence, and name whom its "assumes" is about."""
    name = "|".join(re.escape(form.name) for form in forms if form.name) or "returns"
    entry = rf"\b((?:(?:{name}), )*(?:{name}))(?: ?:| \(\w+\):| --) "
    text = re.sub(rf"(?<![.;:,])(?<!param) (?={entry}|(?i:returns?): )", ". ", text)
    text = re.sub(rf"\b({name}) -- ", r"\1: ", text)
    text = re.sub(rf"\b(?:{name.upper()})\b(?<=\w\w)", lambda found: found[0].lower()
                  if found[0] not in [form.name for form in forms] else found[0], text)
    text = re.sub(rf"\blen\(({name})\) is (?=odd|even)", r"\1 is a list whose length is ", text)
    text = re.sub(rf"({entry}[^.;]*)[.;] ([Aa]ssumes?)\b", r"\1. \2: \3", text)
    return re.sub(rf"({entry}(?:[^.;]*, )?(?:an? )?(?:int|integer|float|number)),? (?=[<>])",
                  r"\1. Assume \2 ", text)  # as in "n: int >= 0"


def is_firm(words: str, text: str) -> bool:
    """Say whether students are told that they may rely on something, and never what else to do."""
    is_promised = says(_PROMISED, words) and not says(_OF_OTHER_INPUTS, text) and (
        len(re.findall(r"(?i)\b(return|print|give)s?\b", text)) < 2)
    return (is_promised or says("assum|guarantee|precondition", words)) and (
        not says(r"raise|otherwise", text))


def _phrases(text: str, names: list[str]) -> Iterator[str]:
    """Yield the stretches of prose that describe an input, and not the answer or a condition."""
    noun = "|".join([_ANY_NOUN, *map(re.escape, names)])
    text = re.sub(r"(?i)\b(may|can) (?=(safely )?assum)", "", text)
    for sentence in re.split(r"[.;](?: |$)", text):
        start = re.split(f"(?i){_ABOUT_THE_WORK}", sentence)[0]
        if says(_STATES, start) and (start == sentence or says(r"^(given|ask)|, $", start)):
            is_entry = re.match(r"\w+(, \w+)*: ", start) and not says(r"\b(if|when|unless)\b", text)
            firm = is_firm("assume" if is_entry else start, text)
            yield from ("assume " * firm + part for part in re.split(
                r",? and (?=an? |the |\w+ (?:is|has) )|(?<!\w\w), (?=an? )", start))
            continue
        work = re.split(r"(?i)\b(if|when|unless|otherwise|raises?)\b", sentence)[0]
        work = re.sub(r"(?i)\b(returns?|prints?|gives?|into|to|as|makes?|is) (an?|the) \S+ \S+",
                      "", work)
        yield from re.findall(r"\b\w+, an? [^,]+(?=,|$)|\b\w+ \([^)]+\)", work)
        yield from re.findall(
            rf"(?i)\b(?:an?|two|three|both|at least \w+) (?:{_ADJECTIVE},? )+(?:{noun})s?\b"
            rf"(?: of (?:{_ADJECTIVE} )+\w+)?"
            rf"|\b(?:an?|two) (?:{_ANY_NOUN})s? (?:of|with|greater)[^,]*", work)
        yield from re.findall(
            rf"(?i)\b(?:{_ADJECTIVE}|character) (?:{'|'.join(map(re.escape, names))})\b",
            work) if names else ()


def _defines_another(phrase: str, forms: list[Form], text: str) -> bool:
    """Say whether it defines what is sought or judged, as "A prime is an integer above 1" does."""
    found = re.match(r"(?i)an? (?:([\w-]+) )?([a-z]{3,}) (?:is|has|contains)\b", phrase)
    if not found:
        return False
    task, noun = text.partition(". ")[0], found[2].lower()
    is_named = any(noun in one.plain_name or one.name == noun[0] for one in forms)
    if says(_JUDGES, task):
        return not is_named or bool(found[1]) and says(rf"\b{re.escape(found[1])}", task)
    return not (is_named or any(one.name in re.findall(r"\w\w+", phrase) for one in forms)
                or re.fullmatch(_ANY_NOUN, noun) or says(rf"\b(an?|the|two|given) {noun}", task))


def _meant(phrase: str, forms: list[Form]) -> list[Form]:
    """Return the inputs that a phrase names, or else those of the type that it names first."""
    words = re.findall(r"\w+", re.sub(r"\b[Aa] (?!(is|and|has|must)\b)", "", phrase))
    if len(forms) == 2 and says(r"^(assume )?both (are|have|hold|contain)\b", phrase):
        return forms
    if named := [form for form in forms if form.name in words]:
        return named
    counts = [form for form in forms if "end of a range" in form.as_read.marks]
    if len(counts) == 1 and says(r"^(assume |that )*there (is|are|will be) (always )?at l", phrase):
        return counts
    kinds = {form: "int" if form.as_read.kind in NUMBERS else
             "list" if form.kind == "tuple" else form.kind for form in forms}
    found = re.search(rf"(?i)\b({_ANY_NOUN})(s?)\b(?! (?:list|array))", phrase)
    if not found:
        return forms * (len(forms) == 1 and says(r"^(assume |that )*(it|the length)\b", phrase))
    kind = next(kind for kind, nouns in _NOUNS.items() if found[1].lower() in nouns.split("|"))
    fitting = [form for form in forms if kinds[form] == kind]
    if found[2] and len(fitting) < 2 and not says("letter|character", found[1]):
        # several numbers are then the items of a list
        return [form for form in forms if kinds[form] == "list"]
    return fitting


def _least(words: str) -> int | None:
    found = re.search(f"(?i){_AT_LEAST}", words)
    if not found or says(r"\b(no|not|never|cannot)( be)? $", words[:found.start()]):
        return None
    word = found[1] or found[3] or found[5]
    return (("zero", "one").index(word) if word in ("zero", "one") else count_of(word)) + bool(
        found[5])


def _number(form: Form, number: Form, words: str, forms: list[Form]) -> Iterator[Rule]:
    least = _least(words)
    if least is None and says(r"(?<!non-)(?<!non)\b(positive|natural)\b(?! or)", words):
        least = 1
    if least is not None and all(one >= least for one in number.examples):
        is_above = number.kind == "float" and not says("at least|or more", words)
        number.low = low = least - 0.75 * is_above
        yield from _from(form, low, words)
    elif says(r"(non-?|not |never )negative", words):
        number.low = max(0, number.low or 0)
        yield from _from(form, 0, words)
    if says(r"non-?zero|(not|never)( be)? (0|zero)\b", words):
        yield Rule((form,), bool)
    if says(r"\bodd\b", words) != says(r"\beven\b(?! if)", words):
        yield Rule((form,), lambda value: value % 2 == says(r"\bodd\b", words))
    wholes = [one for one in forms if one.kind in ("str", "list") and NUMBER not in one.parts]
    if says(r"valid (index|position)", words) and wholes:
        number.marks.add("index")
        yield Rule((wholes[0], form), lambda whole, at: 0 <= at < len(whole))


def _from(form: Form, low: float, words: str) -> Iterator[Rule]:
    """A form's own limit gives way to a branch for smaller numbers. This one does not."""
    if words.count("assume "):
        yield Rule((form,), lambda value: value >= low)


def _sequence(form: Form, words: str) -> Iterator[Rule]:
    item = form.parts.get(ITEM, Form())
    # Else a size may be said of each item, as in "each tuple has two numbers".
    is_flat = form.kind != "str" and item.kind in (*NUMBERS, "str") and not item.parts and (
        not says(r"(^|; |assume )(each|every) ", words))
    least = max(_least(words) or 0, says(r"non-?empty|(not|never)( be)? empty", words))
    if least:
        form.least = max(form.least, least)
        yield Rule((form,), lambda value: len(value) >= least)
    elif found := re.search(_SO_LONG, re.sub(_AT_MOST, "", words)):
        form.size = form.size or count_of(found[1])
    elif is_flat and (found := re.search(_EACH_PERIOD, words)):
        form.size = form.size or (12 if found[1] == "month" else 7)
    elif is_flat and (found := re.search(_HOLDS_SO_MANY, words)):
        form.size = form.size or count_of(found[1])
    elif form.kind == "str" and (found := re.search(rf"(?i){COUNT}-(letter|character)\b", words)):
        form.size = form.size or count_of(found[1])
    if form.size and not least and "assume " in words and says(rf"\b{form.size}\b", words):
        yield Rule((form,), lambda value: len(value) == form.size)
    if found := re.search(r"(?i)\b(odd|even)[- ](length|number of)|length is (odd|even)", words):
        is_odd = "odd" in found[0].lower()
        yield Rule((form,), lambda value: len(value) % 2 == is_odd)
    if form.kind != "str":
        _order(form, item, words)
    if says(PERMUTATION, words) and item.kind == "int":
        form.detail = PERMUTATION
        form.marks.add("classic")
    if form.kind == "str":
        _letters(form, words)
    elif says(r"\b(distinct|different|unique|no (duplicates|repeats))\b(?! length)", words):
        form.marks.add("distinct")
    if form.kind != "str" and item.kind == "str":
        _letter_case(item, words)
    if item.kind in NUMBERS and (sign := re.search(r"(?i)\b(non-?negative|positive)\b", words)):
        item.low = max(item.low or 0, sign[1].lower() == "positive")


def _order(form: Form, item: Form, words: str) -> None:
    """Read "xs is in order" and its like. Said of "the list", that may be the work to do."""
    subject = rf"(^|; |assume.*?\b){re.escape(form.name)}\b[^;]*"
    said = "".join(one[0] for one in re.finditer(f"(?i){subject}", words))
    form.marks |= {"apart"} if says(_APART, said) and item.ends else set()
    phrases = (*_IN_ORDER, *[", in order"] * bool(item.ends))
    found = next(filter(None, (re.search(rf"(?i){one}(?=[,;]|$)", said) for one in phrases)), None)
    if not found or says(_NO_ORDER, said):
        return
    told = found.groupdict()
    names = {key[1] if isinstance(key, tuple) else key: part.name
             for key, part in item.parts.items() if key != ITEM}
    places = [key for key, name in names.items() if name and name == told.get("by")]
    if places or not told.get("by"):
        form.marks |= {"sorted", *["descending"] * bool(told.get("down") or told.get("top"))}
        form.sorted_by = next(iter(places), None)
    if says("cumulative|odometer", found[0]) and item.kind in NUMBERS:
        item.low = max(0, item.low or 0)


def _letter_case(form: Form, words: str) -> None:
    case = re.findall(r"(?i)\b(lower|upper|capital)(?:[- ]?case| letter)", words)
    if len({*case}) == 1 and form.uses.isdisjoint(("cased", "isupper", "islower")) and (
        not form.patterns
    ):
        form.marks -= {"lower case", "upper case"}
        form.marks.add("lower case" if case[0].lower() == "lower" else "upper case")


def _letters(form: Form, words: str) -> None:
    _letter_case(form, words)
    if says(r"\b(key)?word\b|letters only|only (\w+ )?letters", words) and not form.readings and (
        not any(use.startswith("is") for use in form.uses)
    ):
        form.marks |= {"word", "letters", "filled"}
    if says(rf"\b(single|one) (letter|character)\b(?! or)|^character {re.escape(form.name)}$",
            words.strip("; ")) and not says("at least", words) and not form.parts:
        form.size = 1
