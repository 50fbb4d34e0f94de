"""What a plan holds, and how it travels."""

import pickle
from decimal import Decimal

import pandas as pd
import pytest

import coin

STOCK = {
    "sku": ["Hat"] * 4,
    "size": [38, 38, 40, 40],
    "name": ["A", "B"] * 2,
    "holding": [3, 0, 3, 0],
    "target": [0, 3, 0, 4],
}
TRUCKS = {
    "by": ["sku", "size"],
    "links": {"from": ["A"], "to": ["B"], "cost": [1], "fixed": [10], "load": [4]},
    "shortage": 20,
}


def test_a_problem_has_vehicles_a_bound_and_cases_by_their_keys(tmp_path):
    plan = coin.solve(STOCK, export=tmp_path / "model.mps", **TRUCKS)
    assert (plan.status, plan.cost, plan.bound) == ("optimal", 46, 46)
    assert (plan.vehicle_cost, plan.moving_cost, plan.penalty) == (20, 6, 20)
    assert (plan.lanes["vehicles"], plan.transfers["size"]) == ([2], [38, 40])
    assert (plan.cases["Hat", 40].cost, plan.cases["Hat", 40].bound) == (23, None)
    assert (tmp_path / "model.mps").read_text().startswith("NAME")
    for form in (plan, pd.DataFrame(plan.shipments)):
        assert coin.verify(form, STOCK, **TRUCKS).status == "optimal"
    assert coin.verify(plan, STOCK, vehicles=1, **TRUCKS).status == "illegal"


def test_each_column_has_one_type():
    plan = coin.solve([Decimal("4.5"), 0, 0], shape="line", cost=[2, 0.5])
    assert plan.shipments["amount"] == [3, Decimal("1.5")]
    assert plan.final == [Decimal("1.5")] * 3
    for table in (plan.shipments, plan.seats):
        assert all(len(set(map(type, column))) == 1 for column in table.values())
    assert coin.solve([20, 0], step=5).transfers["amount"] == [10]


def test_a_pickled_plan_keeps_its_figures_and_tables():
    plan = coin.solve(STOCK, **TRUCKS)
    copy = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(plan))))
    for name in ("cost", "bound", "penalty", "final", "transfers", "shipments", "seats", "lanes"):
        assert getattr(copy, name) == getattr(plan, name)
    assert (repr(copy), copy.cases["Hat", 38].final) == (repr(plan), [0, 3])
    assert coin.verify(copy, STOCK, **TRUCKS)
    with pytest.raises(ValueError, match="before pickling"):
        copy.explain()


def test_a_false_claim_is_misstated():
    plan = {"cost": 1, "transfers": [{"from": 1, "to": 2, "amount": 2}]}
    verdict = coin.verify(plan, [4, 0, 2, 2])
    assert (verdict.status, verdict.cost, bool(verdict)) == ("misstated", 2, False)


def test_messages_use_the_callers_words():
    with pytest.raises(coin.NoSolution, match="5 bikes do not divide among 2 stations"):
        coin.solve([5, 0], unit="bikes", place="station")
    assert "1 bike moved" in repr(coin.solve([2, 0], unit="bikes"))


def test_an_export_never_replaces_an_input(tmp_path):
    seats, job = tmp_path / "seats.csv", tmp_path / "job.toml"
    seats.write_text("holding\n4\n0\n")
    job.write_text('input = "seats.csv"\nexport = "./seats.csv"\n')
    with pytest.raises(ValueError, match="write to another file"):
        coin.solve(seats, export=seats)
    with pytest.raises(ValueError, match="write to another file"):
        coin.solve(job=job)
    assert seats.read_text() == "holding\n4\n0\n"
