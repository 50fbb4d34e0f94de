"""The labels of pandas objects are followed or refused, and never dropped."""

import pandas as pd
import pytest

import coin

LINE = {"from": [1, 2], "to": [2, 3], "cost": [1, 10]}


def test_points_go_by_their_headers():
    here, there = (pd.DataFrame({"lat": [41.9], "lon": [lon]}) for lon in (12.5, 13.5))
    assert coin.transport([1], [1], sources=here, sinks=there, distance="geo").cost == 82763
    with pytest.raises(ValueError, match="x and y"):
        coin.transport([1], [1], sources=here, sinks=there)


def test_costs_go_by_the_labels_of_supply_and_demand():
    costs = pd.DataFrame([[1, 10], [10, 1]], index=["p", "q"], columns=["x", "y"])
    demand = pd.Series({"x": 1, "y": 5})
    assert coin.transport(pd.Series({"q": 5, "p": 1}), demand, costs).cost == 6
    with pytest.raises(ValueError, match="different labels"):
        coin.transport(pd.Series({"q": 5, "r": 1}), demand, costs)


def test_targets_and_supplies_go_by_their_labels():
    seats = pd.DataFrame({"name": list("abc"), "holding": [6, 0, 0]}, index=[7, 8, 9])
    for target in (pd.Series({"c": 5, "b": 1, "a": 0}), pd.Series({9: 5, 8: 1, 7: 0})):
        assert coin.solve(seats, target=target).final == [0, 1, 5]
    with pytest.raises(ValueError, match="labels of target"):
        coin.solve([6, 0], target=pd.Series({"b": 6, "a": 0}))
    assert coin.flow([0, 1], [1, 0], [1, 9], pd.Series({1: -1, 0: 1})).cost == 1


def test_an_index_of_numbers_names_the_seats_if_it_has_a_name():
    seats = pd.DataFrame({"store": [3, 1, 2], "holding": [6, 0, 0]}).set_index("store")
    assert coin.solve(seats, links=LINE).cost == coin.solve(seats.holding, links=LINE).cost == 42
    with pytest.raises(ValueError, match="its labels or positions"):
        coin.solve(pd.Series([6, 0], index=[1, 0]), links=[(0, 1, 1)])


def test_a_matrix_labelled_from_zero_goes_by_those_names():
    matrix = pd.DataFrame([[0, 1, 5], [2, 0, 7], [3, 9, 0]])
    assert coin.solve({"name": [2, 0, 1], "holding": [6, 0, 0]}, matrix=matrix).cost == 24


def test_grouped_series_and_dates_keep_their_keys():
    day = pd.Timestamp("2026-05-01")
    table = pd.DataFrame({"day": [day, day], "name": ["x", "y"], "q": [4, 0]})
    assert coin.solve(table.groupby(["day", "name"]).q.sum(), by="day").final == {day: [2, 2]}
    assert coin.solve({"a": 4, "b": 0}).transfers["from"] == ["a"]
