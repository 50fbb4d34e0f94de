"""What each kind of frame and array hands to `solve`."""

import subprocess
import sys
from decimal import Decimal
from types import SimpleNamespace

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import coin


def test_series_in_a_dict_are_matched_by_label():
    holding, target = pd.Series({"A": 6, "B": 0}), pd.Series({"B": 6, "A": 0})
    plan = coin.solve({"holding": holding, "target": target})
    assert (plan.cost, plan.transfers["from"]) == (6, ["A"])
    named = coin.solve({"name": ["B", "A"], "holding": holding, "target": [6, 0]})
    assert (named.cost, named.transfers["from"]) == (6, ["A"])
    assert coin.solve({"holding": holding, "target": [1, 5]}).cost == 5
    with pytest.raises(ValueError, match="different orders"):
        coin.solve({"holding": holding, "target": target, "capacity": [9, 6]})
    with pytest.raises(ValueError, match="different labels"):
        coin.solve({"holding": holding, "target": pd.Series({"B": 6, "C": 0})})


@pytest.mark.parametrize("cost", [Decimal("1.125"), np.float32(1.125)])
def test_a_number_is_never_read_as_text(cost):
    links = {"from": [0], "to": [1], "cost": [cost]}
    assert coin.solve([2, 0], links=links, decimal="comma").cost == Decimal("1.125")


@pytest.mark.parametrize(
    "holdings",
    [
        [2.7, 0.1],
        [Decimal("2.700"), 0.1],
        np.array([2.7, 0.1], dtype=np.float32),
        pd.Series([2.7, 0.1]),
        pl.Series([2.7, 0.1]),
        pa.chunked_array([[2.7], [0.1]]),
        {"holding": pd.Series([2.7, 0.1], dtype="Float32")},
        pa.table({"holding": pa.array([2.7, 0.1], pa.float32()), "capacity": [None, 5]}),
        pl.DataFrame({"holding": pl.Series(["2.7", "0.1"]).cast(pl.Decimal(10, 3))}),
    ],
)
def test_holdings_may_have_decimals(holdings):
    assert coin.solve(holdings).cost == Decimal("1.3")


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pa.table])
def test_unused_columns_of_any_type_do_no_harm(frame):
    extras = {"struct": [{"a": "x"}, None], "list": [[1] * 99_999, []], "bytes": [b"\xff", b""]}
    assert coin.solve(frame({**extras, "name": [7, 8], "holding": [4, 0]})).transfers["to"] == [8]


def test_a_polars_frame_without_names_is_a_bare_matrix():
    assert coin.solve([2, 0], matrix=pl.DataFrame(np.array([[0, 7], [3, 0]]))).cost == 7


def test_masks_are_obeyed():
    capacity = np.ma.array([0, 9], mask=[True, False])
    assert coin.solve({"holding": [0, 4], "capacity": capacity}).cost == 2
    costs = np.ma.array([[0, 5, 1]] * 3, mask=[[0, 0, 1], [0] * 3, [0] * 3])
    assert coin.solve([1, 0, 0], target=[0, 1, 0], matrix=costs).cost == 5
    with pytest.raises(coin.NoSolution):
        coin.solve([1, 0, 0], target=[0, 0, 1], matrix=costs)
    with pytest.raises(ValueError, match="masked"):
        coin.solve(capacity)


class GeoSeries(list):
    """As much of GeoPandas as is looked at."""

    crs = SimpleNamespace(is_geographic=True)


def test_points_serve_as_coordinates():
    def points(*places):
        return [SimpleNamespace(geom_type="Point", x=x, y=y) for x, y in places]

    flat = pd.DataFrame({"holding": [2, 0], "geometry": points((0, 0), (3, 4))})
    assert coin.solve(flat, distance="euclid").cost == 5
    round_earth = {"holding": [2, 0], "geometry": GeoSeries(points((8, 50), (8, 50.01)))}
    assert coin.solve(round_earth, distance="geo").cost == 1112
    areas = {"holding": [2, 0], "geometry": [SimpleNamespace(geom_type="Polygon")] * 2}
    assert coin.solve(areas).cost == 1


def test_a_call_imports_nothing():
    """A fork during an import in another thread would hang the child."""
    code = """
import sys, coin
before = set(sys.modules)
coin.solve([4.0, 0], matrix=[[0, 1], [1, 0]]), coin.solve({"holding": [4, 0]})
assert set(sys.modules) == before, set(sys.modules) - before
"""
    subprocess.run([sys.executable, "-c", code], check=True)
