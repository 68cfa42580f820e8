"""Whatever a worker sends, the grader gets a value or a clear stop."""

import json
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.cases import codec
from autograder.engine.calls import read_page
from autograder.engine.proxies.bridge import Bridge
from autograder.feedback.problems import Raised, Stopped
from autograder.sandbox.protocol import actions
from autograder.sandbox.protocol.messages import parse

SCALARS = st.one_of(
    st.none(), st.booleans(), st.integers(), st.floats(allow_nan=False), st.text(), st.binary(),
    st.fractions(), st.dates(), st.just(2**100), st.timedeltas(), st.times(), st.just(range(3)),
)
VALUES = st.recursive(SCALARS, lambda inner: st.one_of(
    st.lists(inner), st.lists(inner).map(tuple), st.dictionaries(SCALARS, inner), st.sets(SCALARS),
), max_leaves=10)
WORDS = st.sampled_from(
    "dict tuple set int float Decimal Fraction date shared object class callback raw raised opaque "
    "deque Counter OrderedDict defaultdict keys items range numpy |O8 "
    "a:B builtins:int builtins:object builtins:KeyboardInterrupt 1/0 __len__".split()
)
DATA = st.recursive(
    st.one_of(st.none(), st.integers(-2, 2), st.floats(), WORDS),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=8,
)
CLASSES = st.lists(st.fixed_dictionaries(
    {"key": WORDS, "bases": st.lists(WORDS, max_size=2), "special": st.lists(WORDS, max_size=2),
     "doc": st.none()}
), max_size=3)
REPLIES = st.fixed_dictionaries(
    {"kind": st.sampled_from(["return", "raise", "callback"]), "value": DATA, "classes": CLASSES},
    optional={"error": st.just({"kind": "E"}) | DATA, "changes": DATA},
).map(lambda reply: json.dumps(reply).encode())


def same(first, second):
    if type(first) is not type(second) or first != second:
        return False
    if isinstance(first, dict):
        return same(list(first.items()), list(second.items()))
    return not isinstance(first, list | tuple) or all(map(same, first, second))


@given(VALUES)
def test_plain_values_keep_their_exact_types(value):
    sent = json.dumps(codec.encode(value, None), allow_nan=False)
    assert same(codec.decode(json.loads(sent), None), value)


@settings(max_examples=600)
@given(st.binary() | REPLIES | st.just(b"[" * 100_000) | st.just(b"9" * 100_000))
def test_any_reply_gives_a_value_a_students_error_or_a_stop(line):
    def stop(reason):
        raise reason

    bridge = Bridge(lambda: SimpleNamespace(exchange=lambda message: parse(line), stop=stop))
    try:
        bridge.request(actions.CALL)
    except Stopped as stopped:
        assert stopped.cause == "garbled"
    except Exception as error:
        assert bridge.origin(error)


@given(DATA | st.fixed_dictionaries(
    {"values": DATA, "errors": st.just([]) | DATA, "changed": st.none() | DATA}
))
def test_any_answer_to_no_calls_is_a_stop(data):
    with pytest.raises(Stopped):  # any other exception would be the grader's own fault
        read_page(data, 0)


PAGE = {"values": [1, {"raised": 0}], "errors": [{"kind": "KeyError"}], "changed": [1, "[]"]}


def test_a_good_batch_is_read():
    page = read_page({**PAGE, "gave_up_at": 1}, 2)
    assert (page.values, page.changed) == ([1, Raised("KeyError")], (1, "[]"))


@pytest.mark.parametrize("damage", [
    {"values": []}, {"values": [1, 2, 3]}, {"values": "12"}, {"values": [{"raised": 1}]},
    {"changed": [2, "[]"]}, {"changed": [-1, "[]"]}, {"gave_up_at": 0}, {"gave_up_at": 2},
    {"errors": None},
], ids=str)
def test_a_batch_that_does_not_answer_what_was_asked_is_refused(damage):
    with pytest.raises(Stopped) as stopped:
        read_page({**PAGE, **damage}, 2)
    assert stopped.value.cause == "garbled"
