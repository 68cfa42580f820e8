"""Tables and arrays cross as data, and a difference is told as a person would."""

import datetime
import json
import math

import numpy as np
import pandas as pd
import pytest

from autograder.cases import codec
from autograder.cases.table_differences import table_difference
from autograder.cases.tables import written_table

DAYS = pd.to_datetime(["2024-01-31", None, "2024-03-01"])
SALES = pd.DataFrame({"town": ["Ely", "Ayr", "Rye"], "amount": [1.5, 2.0, None]})
RICH = pd.DataFrame({
    "day": DAYS, "zoned": DAYS.tz_localize("Europe/Paris"), "span": DAYS - DAYS[0],
    "size": pd.Categorical(["S", None, "L"], ["S", "M", "L"], ordered=True),
    "count": pd.array([1, None, 2**60 + 1], "Int64"), "flag": [True, False, True],
    "maybe": pd.array([True, None, False], "boolean"), "name": pd.array(["é", None, ""], "string"),
    "mixed": [1, "1", [2.5, None]], "month": DAYS.to_period("M"), 7: np.float32([1, 2, 3]),
    "date": [datetime.date(2024, 1, n) for n in (1, 2, 3)],
})


def crossed(value, inert=False):
    return codec.decode(json.loads(json.dumps(codec.encode(value, pytest.fail))), None, inert)


def difference(got, expected):
    def alike(one, other):
        return math.isclose(one, other) if type(one) is type(other) is float else one == other

    return table_difference(crossed(got, True), crossed(expected, True), alike)


@pytest.mark.parametrize("table", [
    SALES, RICH, RICH.set_index(["day", "size"]), SALES.iloc[:0], SALES[[]], SALES.T, SALES[1:],
    SALES.groupby("town").agg(["sum", "max"]), SALES[["town", "town"]], SALES.set_index("town"),
    pd.DataFrame({"word": ["a", np.nan, "b"] * 100}),
])
def test_a_table_arrives_as_it_left(table):
    pd.testing.assert_frame_equal(crossed(table), table)
    pd.testing.assert_frame_equal(crossed(crossed(table, inert=True)), table)
    assert difference(table.copy(), table) == ""


def test_so_do_series_arrays_and_single_values():
    pd.testing.assert_series_equal(crossed(SALES.town.value_counts()), SALES.town.value_counts())
    for array in (SALES.town.unique(), np.arange(10**6).reshape(1000, -1), DAYS.to_numpy()):
        np.testing.assert_array_equal(crossed(array), array)
    assert crossed([DAYS[0], list(crossed(SALES.columns))]) == [
        datetime.datetime(2024, 1, 31), ["town", "amount"]]


@pytest.mark.parametrize("got, expected", [
    (SALES.astype({"town": "category", "amount": "Float64"}), SALES),
    (SALES.assign(amount=SALES.amount + 1e-12), SALES),
    (SALES.groupby("town").size(), SALES.town.value_counts().sort_index()),
    (["town", "amount"], SALES.columns), ([[1, 2.0]], np.array([[1, 2]])),
])
def test_what_the_solution_only_happens_to_do_is_free(got, expected):
    assert difference(got, expected) == ""


@pytest.mark.parametrize("got, expected, words", [
    (SALES[["town"]], SALES, "It lacks the column 'amount'."),
    (SALES.set_index("town"), SALES, "reset_index()"),
    (SALES.assign(more=1), SALES, "should not have the column 'more'"),
    (SALES[["amount", "town"]], SALES, "right columns, in another order"),
    (SALES.sort_values("town"), SALES, "right rows, in another order"),
    (SALES.fillna(0), SALES, "In row 2 (where 'town' is 'Rye'), column 'amount' has 0.0; expected "
                             "a missing value (NaN)."),
    (SALES.dropna(), SALES, "2 rows; expected 3. The first row that is missing is ('Rye', a"),
    (SALES[1:], SALES[1:].reset_index(drop=True), "The values are right, but the labels"),
    (SALES.amount, SALES, "It is a Series of 3 values; expected a DataFrame of 3 rows and 2"),
    (pd.Series(["2024-01-31"]), pd.Series(DAYS[:1]), "is text; expected 2024-01-31, a date"),
    (pd.Series({"a": 1, "b": 2}), pd.Series({"b": 1, "a": 2}), "labels"),
    (np.eye(2), np.ones((2, 2)), "At [0, 1] it has 0.0; expected 1.0. In all, 2 values differ."),
    (np.ones(4), np.ones((2, 2)), "expected an array of shape (2, 2)"),
    (pd.Series([-1, -2]), pd.Series([-2, -2]), "In row 0, it has -1; expected -2."),
    (None, SALES, "It is None; expected a DataFrame"),
])
def test_a_difference_is_told_in_words(got, expected, words):
    assert words in difference(got, expected)


@pytest.mark.parametrize("table", [
    SALES, RICH[["day", "size", "flag"]].set_index("day"), SALES.amount[1:], np.eye(2),
])
def test_a_small_table_is_written_as_code_that_makes_it(table):
    assert difference(eval(written_table(table)), table) == ""


def test_a_table_that_lies_about_itself_is_refused():
    data = codec.encode(SALES, pytest.fail)
    data["table"][2][1][1] = "junk"
    assert "cannot be read" in table_difference(codec.decode(data, None, True), SALES, None)
    data["table"][1][0] = 10**9
    with pytest.raises(ValueError):
        codec.decode(data, None, True)
    assert codec.fits(b"a" * 10**7) and not codec.fits(b"[]," * 10**6)


@pytest.mark.parametrize("number", [np.int64(3), np.float32(0.5), np.bool_(True)])
def test_a_number_of_numpys_keeps_its_type(number):
    arrived = codec.decode(json.loads(json.dumps(codec.encode(number, pytest.fail))), pytest.fail)
    assert (type(arrived), arrived) == (type(number), number)
