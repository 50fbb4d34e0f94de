"""What a plan holds, and how it travels."""

import json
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


SHOPS = 950


def scattered():
    """So many products, each in three of as many shops, that a case leaves out the other shops."""
    rows = [
        (f"p{product}", f"s{(product + ahead) % SHOPS}", held, wanted)
        for product in range(SHOPS)
        for ahead, held, wanted in [(0, 7 + product % 4, 1), (7, 0, 2 + product % 4), (31, 1, 5)]
    ]
    return pd.DataFrame(rows, columns=["sku", "name", "holding", "target"])


@pytest.mark.parametrize(
    "options",
    [{}, {"goal": "best-effort"}, {"goal": "fair"}, {"shape": "complete", "minimize": "transfers"}],
)
def test_a_case_that_leaves_out_seats_still_lists_them_all(options):
    stock = scattered()
    if "shape" not in options:
        shops = stock["name"].str[1:].astype(int)
        stock = stock.assign(x=shops * 37 % 101, y=shops * 11 % 53)
    plan = coin.solve(stock, by="sku", **options)
    assert f"Read {SHOPS} seats" in repr(plan)
    assert coin.verify(plan.shipments, stock, by="sku", **options).status == "optimal"

    last = plan.cases["p949"]
    assert set(zip(last.transfers["from"], last.transfers["to"], strict=True)) == {
        ("s949", "s6"),
        ("s949", "s30"),
    }
    held = {
        name: after for name, after in zip(last.seats["name"], last.final, strict=True) if after
    }
    assert (len(last.final), held) == (SHOPS, {"s949": 1, "s6": 3, "s30": 5})
    assert (last.seats["after"], sum(last.seats["short"])) == (last.final, 0)
    written = json.loads(last.to_json())
    assert (written["final"], len(written["transfers"])) == (last.final, 2)
