"""What names, prompts and docstrings say of a number: its sign, its range and its choices."""

import re

from ..forms import NUMBER, NUMBERS, Form
from ..task.stated import says, stated_choices, stated_range

_RANGES = {"month": (1, 12), "day": (1, 28), "hour": (0, 23), "minute": (0, 59), "second": (0, 59),
           "weekday": (1, 6),  # those that both ways of counting have
           "year": (1, None), "percent": (0, 100), "percentage": (0, 100), "digit": (0, 9),
           "gpa": (0, 4), "ph": (0, 14), "capacity": (1, None), "base": (2, None),
           "die": (1, 6), "dice": (1, 6),
           **dict.fromkeys(("red", "green", "blue"), (0, 255)),
           **dict.fromkeys(("lat", "latitude"), (-90, 90)),
           **dict.fromkeys(("lon", "lng", "longitude"), (-180, 180))}
_PARTS = {"hours": ("minutes", 23), "minutes": ("hours", 59), "seconds": ("minutes", 59),
          "cents": ("euros|dollars", 99)}
_TIME_PARTS = {short: word for word, shorts in (
    ("hour", "h hh hr"), ("minute", "m mm min"), ("second", "s ss sec")
) for short in shorts.split()}
_SIGNED = r"[a-dx-z]\d?|(num|number|value|val|item|element|target|temp|temperature)s?\d?|" \
          r"celsius|fahrenheit|d[xy]|delta|first|second|third|low|high|xs|ys|data|"
_NEVER_NEGATIVE = r"price|weight|score|age|grade|mark|point|amount|cost|count|length|height|" \
                  r"hour|coin|size|quantit|distance|sal(ar|es)|rain|roll|digit|grid|board|vote|" \
                  r"time|goal|credit|deduction|pile|denom"
_OF_A_TEXT = r"(line|entry|text|[lstw]|token|word|string|raw|reply|response|answer)s?" \
             r"|(user_?)?(input|inp)"
_ANY_NUMBER = r"(?<!positive )\b(number|integer|int|value|temperature)s?\b(?! of)"
_SIGNED_FRACTIONS = r"positive denominator|denominator (\w+ ){1,3}positive|\bsign\b.*numerator"
_OF_EXTREMES = r"\b(largest|maximum|greatest|biggest) (number|value|item|element|of|in)\b"
_ASKS_HOW_MANY = r"how.(many|much)|^(n|num|number)_(of_)?[a-z]{3,}s\b"
_OF_ONE_SIGN = r"side|length(?! as)|positive|negative|deposit|tennis|angles? of a tri"
_NEVER_ZERO = r"width|height|weight|radius|side|divisor|denom|^den$|speed|duration|pages|mass|mpg"
_A_WEEKDAY = r"day.of.(the.)?week|\b[01] ?(=|for|is) ?(sun|mon)"
_FROM_ONE = r"(^|_)(priority|rank|rating|stars)$"
_OF_AN_ORDER = r"^(order|cart|basket|recipe|ingredients|purchases?|delivery)$"
_A_SHARE = r"(percent|portion|rate|raise|share|tax).*\bas a (decimal|fraction)"
_LARGE_SUMS = r"salary|income|loan|principal|mortgage|population|(cost|price) of .*(home|house)"
_A_SUM = r"capacity|budget|max_weight|weight_limit|target_sum|^total$"
_QUANTITIES = r"amount|count|quantity|price|times|distance|nights"
_BEYOND_FLOATS = (r"(?<![\d.])(1[7-9]|[2-9]\d|\d{3,}) (or more )?digits"
                  r"|10 ?(\*\*|\^) ?(1[7-9]|[2-9]\d)|arbitrarily (large|big)")


def note_scales(form: Form, units: list[int], text: str) -> None:
    """Let a number get as large as its task is about. Other numbers stay small, for slow code."""
    if form.kind not in NUMBERS or form.high is not None or says("year", form.name) or (
        "end of a range" in form.marks
    ):
        return
    if form.kind == "int" and says(_BEYOND_FLOATS, text) and "count" not in form.marks:
        form.scales = [10**3, 10**7, 3**45]
    elif form.kind == "int" and says(r"digits|thousands|commas", text) and form.marks & {
        "str", "formatted", "cut into units", "divmod"
    }:
        form.scales = [10**3, 10**5, 10**7]
    elif not form.marks.isdisjoint(("cut into units", "divmod")):
        form.scales = units


def is_a_number(name: str) -> bool:
    """Say whether a name alone shows that."""
    return says(r"^(n|num|number)(_|$)", name) or bool(re.fullmatch(
        rf"(\w+_)?({'|'.join(_RANGES)}|{_NEVER_ZERO}|{_QUANTITIES}|age|score|size|total|cost)s?",
        name))


def name_after_prompt(form: Form) -> None:
    """Call a typed number what its prompt asks for, if its variable's name tells nothing."""
    def is_telling(name: str) -> bool:
        return name.rpartition("_")[2] in {*_RANGES} - {"second", "base"} or says(
            f"{_NEVER_NEGATIVE}|{_NEVER_ZERO}", name)

    prompt = re.sub(r"\(.*?\)|#?\d+(?=\W*$)", "", form.prompt.lower())
    prompt = re.sub(r"\b(test|exam|quiz|midterm)(?=\W*$)", "score", prompt)
    asked = re.search(r"\b(?:what|which|how many) (?!is|are|was)(\w+)|(\w+)\W*$", prompt)
    number = form.parts.get(NUMBER)
    if number and asked and is_telling(noun := asked[1] or asked[2]) and not is_telling(
        number.name
    ):
        number.name = noun


def settle_number(form: Form, parent: Form | None, name: str, about: str, text: str,
                  siblings: str) -> None:
    """Complete the form of an int or a float. `siblings` are the names of the other inputs."""
    marks, prompt = form.marks, form.prompt
    for noted in (form.words, form.limits):  # the code may take a text in its place too
        noted[:] = [one for one in noted if isinstance(one, int | float)]
    name = "number" if parent and _is_any_number(form, parent, name, text) else name
    is_item = parent and parent.kind not in ("str", "union", "dict")  # that mostly holds counts
    signed = _is_signed(form, parent, name, about, text, bool(is_item))
    about = about or text * ("square" in marks)
    form.low = None if signed else 0
    if says("score|grade|mark", name) and all(one <= 100 for one in form.limits + form.words):
        form.high = 100
    elif form.kind == "float" and says("rate|discount|tax|fraction|probab|ratio", name) and (
        "beside 1" in marks or says("fraction|probab", name)
    ) or form.kind == "float" and says(_A_SHARE, f"{prompt} {about * says('rate|tax', name)}"):
        form.high = 1
    is_wanted = "in a method" in marks and says(_QUANTITIES, name) or bool(
        parent and parent.kind == "dict" and says(_OF_AN_ORDER, parent.name))
    if not signed and {0, 1}.isdisjoint(form.limits + form.words) and (
        is_wanted or says(_NEVER_ZERO, name) or says(_FROM_ONE, name) and not says(r"\b0\b", text)
    ):
        form.low = 1 if form.kind == "int" else 0.25
    is_a_size = "count" in marks and ("shown" in marks or "of an object" in marks and (
        "stored" not in marks or "end of a range" in marks))
    is_a_size &= "place in a table" not in marks or "from 1" in marks or "end of a range" in marks
    if is_a_size and not signed and not {0, 1} & {*form.limits, *form.words} and (
        not says(r"\b(0|zero)\b", text)
    ):
        form.low = 1  # a pattern or a board of no size is seldom part of the task
    if "recursive" in marks and not signed and not says(r"\b(0|zero)\b|non-?negative", text) and (
        {*form.words} <= {1, 2, 3} and {0, 1}.isdisjoint(form.limits)
        and (form.words or "several smallest" in marks)
    ):
        form.low = 1  # the recursion ends there, so that what it does with 0 is an accident
    marks |= {"index"} if is_a_size and "of an object" in marks else set()
    is_a_denominator = name == "bottom" or name in ("d", "q") and "of an object" in marks
    if is_a_denominator and says("fraction|rational", text) or (
        "from 1" in marks and 0 not in form.words
    ):
        form.low = 1
    if form.kind == "int" and name == "rank" and says(r"\bcards?\b", text) and (
        {*form.words, *form.limits} <= {*range(1, 16)} and not form.places
    ):
        form.low, form.high = 2 - (1 in form.words), 13 + (14 in form.words + form.limits)
    word = "weekday" if says(_A_WEEKDAY, f"{name} {prompt}") else name.rpartition("_")[2]
    word = "base" if len(name) == 1 and says(rf"\bbase {name}\b", text) else word
    word = "percent" if len(name) == 1 and says(rf"\b{name}-?th percentile", text) else word
    word = word.rstrip("12") if word.startswith("l") else word
    if form.kind == "int" and (word in [*"rgb"] and says(r"\br g b\b", " ".join(dict.fromkeys(
        siblings.split()))) or 255 in form.limits and says("pixel|image|colou?r|rgb", siblings)
        or parent and parent.size == 3 and says("^(pixel|colou?r|rgb)", parent.name)
    ):
        word = "red"
    if form.kind == "int" and says(r"\b(h|hh|hr)\b.*\b(m|mm|min)\b", siblings):
        word = _TIME_PARTS.get(word, word)
    if form.kind == "int" and {*"ymd"} <= {*siblings.split()} and says("date|day", text):
        word = {"y": "year", "m": "month", "d": "day"}.get(word, word)
        siblings += " month"
    form.scales = [10**3, 10**6] if parent and "commas" in parent.marks else form.scales
    marks |= {"a sum"} if not parent and says(_A_SUM, name) else set()
    marks |= {"modest"} if word in ("age", "height", "weight") else set()
    form.high = max([110, *form.limits]) + 10 if word == "age" else form.high
    marks |= {"index"} if word == "id" and "in a method" in marks else set()
    word = "die" if is_item and says(r"\b(dice|die)\b", text) and says("roll", name) else word
    if word in _RANGES and form.high != 1 and not _has_another_sense(word, form, text, siblings):
        form.low, form.high = _RANGES[word]
        is_past = "past" in marks
        form.examples += [1999, 2004 if is_past else 2024] * (word == "year" and not form.examples)
        if word == "weekday" and (first := re.search(r"\b0\b", f"{prompt} {text}")
                                  or re.search(r"\b[17]\b", f"{prompt} {text}")):
            form.low, form.high = (0, 6) if first[0] == "0" else (1, 7)
        if word == "hour" and "twelve" in marks:
            form.low, form.high = 1, 12
        if word == "year" and (says("month", siblings) or is_past
                               or "divided" not in marks and not form.limits
                               or "inner" in marks and parent and parent.kind == "str"):
            form.low, form.high = (1930, 2005) if is_past else (1900, 2100)
        if word == "day" and any(28 < one < 32 for one in form.limits):
            form.high = 31
    elif word in _PARTS and says(_PARTS[word][0], siblings) and "cut into units" not in marks:
        form.low, form.high = 0, _PARTS[word][1]
    if not form.examples and form.high is None and says(_LARGE_SUMS, f"{name} {prompt}") and (
        not says("rate|percent|year|month|hour|term|raise", name)
    ):
        form.examples = [24_000, 60_000, 150_000]
    if form.places and all(one <= form.places for one in form.limits):
        form.low, form.high = int("from 1" in marks), form.places - ("from 1" not in marks)
    if stated := stated_range(form, about, text):
        form.low, form.high = stated
        marks.add("stated")
    for one in form.examples:  # the instructor knows better than any of these
        form.low = form.low if form.low is None else min(form.low, one)
        form.high = form.high if form.high is None else max(form.high, one)
    if form.kind == "int" and (choices := stated_choices(form, text)):
        marks.add("closed")
        form.words = list(map(int, choices))
    elif "data" not in marks and len(form.words) > 1 and word not in _RANGES:
        marks.add("closed")
        offered = map(int, re.findall(r"\b\d\d?\b", form.detail))
        form.words = list(dict.fromkeys([*form.words, *form.examples, *offered]))


def _is_any_number(form: Form, parent: Form, name: str, text: str) -> bool:
    """Say whether its name only tells that it was read, and the task asks for just a number."""
    marks, prompt = form.marks, form.prompt
    # A single `n` is mostly a count. One of many that are typed is not.
    is_one_of_many = name == "n" and prompt and (form.words == [0] or "stored" in marks)
    is_just_read = re.fullmatch(_OF_A_TEXT, name) and "borrowed name" in marks
    is_a_field = parent.whole and parent.whole.detail.strip()  # as the 7 of "7:30" is
    if not (is_one_of_many or is_just_read) or is_a_field or "recursive" in marks:
        return False
    return says(_ANY_NUMBER, prompt or text) and not says("whole", prompt) and not says(
        rf"\b({_NEVER_NEGATIVE})", f"{prompt} {text}")


def _is_signed(form: Form, parent: Form | None, name: str, about: str, text: str,
               is_item: bool) -> bool:
    """Say whether the task surely covers numbers below 0."""
    marks, prompt = form.marks, form.prompt
    counts = not marks.isdisjoint(("count", "divided", "str"))
    signed = "signed" in marks and "count" not in marks or any(one < 0 for one in form.examples)
    signed |= "zero or less" in marks and not counts and "stored" not in marks
    signed |= says(r"(?<!non-)(?<!not )(?<!never )negative", about) and "count" not in marks
    signed |= says("^(num|numer|numerator|top)$", name) and says(_SIGNED_FRACTIONS, text)
    signed |= name == "base" and says("exponent|power", text) and not says(_OF_ONE_SIGN, text)
    signed |= says("temperat|celsius|fahrenheit", f"{prompt} {text * (name == 'degrees')}")
    signed |= "square" in marks and not counts and not form.examples and says(
        _OF_EXTREMES, text) and not says(rf"path|route|pixel|\b({_NEVER_NEGATIVE})", re.sub(
            "grid|board", "", text))
    signed |= not counts and "square" not in marks and not says(_NEVER_NEGATIVE, name) and bool(
        is_item or re.fullmatch(_SIGNED, name) and name != "items") and not says(_OF_ONE_SIGN, text)
    signed |= bool(is_item and "count" not in marks and re.fullmatch(_SIGNED + "|n", name)
                   and says(r"\b(even|odd|positive)", text) and not says("positive int", text))
    signed &= not says(_ASKS_HOW_MANY, f"{name} {form.detail[-200:]}") or says(
        "negative", text) or any(one < 0 for one in form.examples)
    signed &= not parent or parent.marks.isdisjoint(("isdigit", "isnumeric"))
    signed &= "unsigned" not in marks or says("negative", text) or any(
        one < 0 for one in form.examples)
    return signed


def _has_another_sense(word: str, form: Form, text: str, siblings: str) -> bool:
    """Say whether a name such as `base` means something else here than it mostly does."""
    match word:
        case "second":
            return "first" in siblings
        case "year":  # at college
            return bool(form.places)
        case "base":
            return form.kind == "float" or says("exp|power|height", siblings) or says(
                "to the power", text)
        case "red" | "green" | "blue":  # marbles
            return says("marble|ball|cube|draw|count", text)
        case "day":  # of the week
            return "from 1" not in form.marks and not says("month", siblings) and (
                says(r"\b0\b", text) or 6 in form.limits)
        case "die" | "dice":  # how many there are, or one with more sides
            return word == "dice" and not form.depth or says(
                r"(?<!six.)(?<!\b6.)(sided|sides)|\bd\d", text + siblings)
    return False
