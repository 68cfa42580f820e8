"""Whatever a worker sends, the grader gets a value or a clear stop."""

import json
from types import SimpleNamespace

from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.cases import codec
from autograder.engine.calls import read_page
from autograder.engine.proxies.bridge import Bridge
from autograder.feedback.problems import Stopped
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


@settings(max_examples=300)
@given(DATA | st.fixed_dictionaries(
    {"values": DATA, "errors": st.just([]) | DATA, "changed": st.none() | DATA}
))
def test_any_batch_gives_values_or_a_stop(data):
    try:
        assert 1 <= len(read_page(data, 2).values) <= 2
    except Stopped as stopped:
        assert stopped.cause == "garbled"
