"""Seats from lists, arrays and frames, and the plans that come back."""

import json
import os
import subprocess
import zipfile
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest

import coin

STOCK = {
    "sku": [7, 7, 7, 9, 9],
    "store": ["North", "South", "Quay", "North", "South"],
    "on_hand": [14, 1, 2, 0, 9],
    "target": [6, 8, 5, 4, 3],
}
LANES = {"from": ["North", "South"], "to": ["South", "Quay"], "cost": [0.1, 0.2]}
ROLES = {"name": "store", "holding": "on_hand"}


@pytest.mark.parametrize("kind", ["i1", "u1", "i2", ">i4", "u4", "i8", "u8", "f2", "f4", "f8", "O"])
def test_any_type_and_stride_of_array(kind):
    padded = np.array([2, 9, 2, 9, 0, 9, 4], dtype=kind)
    plan = coin.solve(padded[::-2])
    assert (plan.cost, type(plan.cost), plan.final) == (2, int, [2, 2, 2, 2])


def test_a_grid_in_either_order():
    rows = np.array([[6, 0, 0], [0, 0, 0]])
    assert [coin.solve(it, shape="grid").cost for it in (rows, np.asfortranarray(rows))] == [9, 9]


@pytest.mark.parametrize(
    ("seats", "words"),
    [
        ([1, float("nan")], r"seats\[1\].*not a number"),
        ([2**63, 0], "too large"),
        (np.array([2**63, 0], dtype=np.uint64), "too large"),
        ([True, False], "not a number"),
        ([], "one or more"),
        (None, "give the seats"),
        ([[101, 4], [103, 0]], 'shape="grid"'),
        ([[1, 2], [3]], "differ in length"),
        (np.ma.array([1, 3], mask=[0, 1]), "masked"),
        ({"holding": [1, 3], "name": ["a"]}, "same length"),
    ],
)
def test_bad_seats_are_refused(seats, words):
    with pytest.raises(ValueError, match=words):
        coin.solve(seats)


def test_large_integers_beside_floats_stay_exact():
    assert coin.solve([2**60 + 2, 0.0], shape="line").cost == 2**59 + 1


@pytest.mark.parametrize("frame", [dict, pd.DataFrame, pl.DataFrame])
def test_many_products_from_any_frame(frame):
    plan = coin.solve(
        frame(STOCK), links=frame(LANES), by="sku", columns=ROLES, shortage=8, excess=0
    )
    assert (plan.cost, plan.moving_cost, plan.penalty) == (Decimal("17.4"), Decimal("1.4"), 16)
    assert plan.final == {7: [6, 8, 3], 9: [4, 5, 0]}
    assert plan.cases[9].cost == Decimal("0.4")
    assert list(pd.DataFrame(plan.transfers)) == ["sku", "from", "to", "amount", "link"]
    assert sum(plan.shipments["cost"]) == plan.moving_cost
    assert pl.DataFrame(plan.seats).row(2) == (7, "Quay", 2, 3, 0, 1, 2, 0)


def test_a_case_with_no_solution_leaves_no_total():
    options = {"links": LANES, "by": "sku", "columns": ROLES}
    with pytest.warns(coin.InputWarning, match="1 of 2 cases"):
        plan = coin.solve(STOCK, goal="at-least", **options)
    assert [case.cost for case in plan.cases.values()] == [Decimal("0.4")]
    assert list(plan.unsolved) == [7]
    with pytest.raises(coin.NoSolution, match="case 7"):
        _ = plan.cost
    with pytest.raises(coin.NoSolution, match='goal="best-effort"'):
        coin.solve(STOCK, **options)


@pytest.mark.parametrize(
    "capacity",
    [
        pd.array([None, 1], dtype="Int64"),
        pd.array([None, 1], dtype="Float64"),
        [float("nan"), 1.0],
        [pd.NA, 1],
        pl.Series([None, 1]),
    ],
)
def test_missing_values_are_empty_cells(capacity):
    seats = {"holding": [0, 4], "min": [0, 0], "capacity": capacity}
    assert coin.solve(seats).final == [3, 1]


def test_an_index_names_the_seats_and_labels_a_matrix():
    stock = pd.Series([0, 4], index=["b", "a"])
    kilometres = pd.DataFrame([[0, 3], [9, 0]], index=["a", "b"], columns=["a", "b"])
    plan = coin.solve(stock, matrix=kilometres)
    assert (plan.cost, plan.transfers["from"]) == (6, ["a"])
    assert coin.solve([0, 4], matrix=kilometres.to_numpy()).cost == 18


def test_unnamed_seats_in_links_are_positions():
    plan = coin.solve([1, 2, 0], links=[(1, 2, 5)])
    assert (plan.cost, plan.transfers) == (5, {"from": [1], "to": [2], "amount": [1], "link": [0]})
    assert coin.verify(pd.DataFrame(plan.transfers), [1, 2, 0], links=[(1, 2, 5)])


def test_a_float_cost_is_its_shortest_decimal():
    single = {"from": [0], "to": [1], "cost": np.array([0.1], dtype=np.float32)}
    assert coin.solve([6, 0], links=single).cost == Decimal("0.3")
    plan = coin.solve([2, 0], links=[(0, 1, 0.1 + 0.2)])
    assert plan.cost == Decimal("0.3")
    assert "rounded to 9 decimal places" in plan.notes[0]


def test_messages_name_keyword_arguments():
    unjoined = {"name": list("abcd"), "holding": [4, 0, 0, 0]}
    with pytest.raises(ValueError, match='shape="ring"') as refusal:
        coin.solve(unjoined)
    assert "--" not in str(refusal.value)
    with pytest.raises(coin.NoSolution, match='goal="near"'):
        coin.solve([3, 0])
    with pytest.raises(TypeError, match="one_way"):
        coin.solve([2, 0], oneway=True)
    with pytest.raises(coin.BoundReached, match="max_memory="):
        coin.solve([40] + [0] * 19, method="bfs", max_memory="1M")


def test_other_objectives():
    assert coin.solve([7, 5, 3, -3, -5, -7], shape="complete", minimize="transfers").objective == 3
    plan = coin.solve([1, 0, 5], shape="line", minimize="rounds")
    assert (plan.objective, max(plan.transfers["round"])) == (3, 3)
    assert coin.verify(plan, [1, 0, 5], shape="line", minimize="rounds")


def test_verdicts():
    illegal = coin.verify({"from": [1], "to": [2], "amount": [1]}, [4, 0, 2, 2])
    assert (illegal.status, illegal.step, bool(illegal)) == ("illegal", 0, False)
    options = {"links": LANES, "by": "sku", "columns": ROLES, "shortage": 8, "excess": 0}
    plan = coin.solve(STOCK, **options)
    assert coin.verify(plan, STOCK, **options).cases[9].cost == Decimal("0.4")
    fewer = pd.DataFrame(plan.shipments).iloc[:-1]
    assert coin.verify(fewer, STOCK, **options).status == "suboptimal"


def test_saved_files(tmp_path):
    plan = coin.solve([4, 0, 2, 2], title="May <b>", unit="bikes")
    for ending in ("html", "xlsx", "svg", "json", "csv"):
        plan.save(tmp_path / f"plan.{ending}")
    assert "May &lt;b" in (tmp_path / "plan.html").read_text()
    assert plan._repr_html_().startswith("<iframe")
    assert zipfile.is_zipfile(tmp_path / "plan.xlsx")
    assert json.loads(plan.to_json())["transfers"][0]["from"] == "1"
    for ending in ("xlsx", "json", "csv"):
        assert coin.verify(tmp_path / f"plan.{ending}", [4, 0, 2, 2])
    with pytest.raises(OSError):
        plan.save(tmp_path / "missing" / "plan.json")


@pytest.mark.skipif("COIN" not in os.environ, reason="COIN does not name the command")
def test_the_command_accepts_a_saved_plan(tmp_path):
    coin.solve([4, 0, 2, 2]).save(tmp_path / "plan.json")
    command = [os.environ["COIN"], "verify", tmp_path / "plan.json", "4", "0", "2", "2"]
    assert b"its prices prove it" in subprocess.run(command, capture_output=True).stdout


def test_an_enormous_plan_is_refused_but_has_its_cost():
    seats = {"holding": [10**12, 0, 0], "target": [0, 0, 10**12], "capacity": [None, 1, None]}
    plan = coin.solve(seats, shape="line")
    assert plan.cost == 2 * 10**12
    with pytest.raises(coin.BoundReached, match="at least"):
        _ = plan.transfers
