"""Assignment and transport of real masses, held to their own prices."""

import gc
import itertools
import os
import pickle
import signal
import subprocess
import sys
import threading
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.optimize import linear_sum_assignment

import coin


@pytest.mark.parametrize("kind", ["f8", "f4", "f2", ">f8", "i8", "i4", "u1", "u8", "?", "O"])
def test_any_type_and_layout_agrees_with_scipy(kind):
    rng = np.random.default_rng(1)
    for shape, maximize in itertools.product([(1, 1), (9, 14), (14, 9), (270, 260)], [False, True]):
        plain = rng.integers(0, 2 if kind == "?" else 200, shape)
        expected = plain[linear_sum_assignment(plain, maximize)].sum()
        costs = plain.astype(kind)
        for view in (costs, np.asfortranarray(costs), np.repeat(costs, 2, axis=1)[:, ::2]):
            best = coin.assign(view, maximize)
            assert best.cost == plain[best].sum() == expected
            slack = plain - best.row_prices[:, None] - best.column_prices
            assert (-slack if maximize else slack).min() > -1e-9
            assert best.row_prices.sum() + best.column_prices.sum() == pytest.approx(expected)


def test_what_forbids_a_pair():
    masked = np.ma.array([[1, 2], [4, 1]], mask=[[1, 0], [0, 0]])
    stored = sparse.coo_array(([1, 1, 4, 0], ([0, 0, 1, 1], [1, 1, 0, 1])))
    for costs in ([[np.inf, 2], [4, 1]], masked, stored, pd.DataFrame([[np.inf, 2], [4, 1]])):
        assert coin.assign(costs).cost == coin.assign(costs, maximize=True).cost == 6
    assert coin.assign([[np.inf, 2**60], [1, 1]]).cost == 2**60 + 1
    with pytest.raises(coin.NoSolution, match="rows 0 and 1 may take only column 1"):
        coin.assign([[np.inf, 2], [np.inf, 1]])
    with pytest.raises(ValueError, match=r"\[1, 0\] is NaN"):
        coin.assign([[1, 2], [np.nan, 1]])
    for bad in ([1, 2], [[None]], [["1"]], [[1j]], [[2**70]], 3):
        with pytest.raises(ValueError):
            coin.assign(bad)


def test_stacks_keep_their_order_and_name_the_matrix_at_fault():
    stack = np.random.default_rng(2).random((200, 8, 9))
    expected = [coin.assign(costs).cost for costs in stack]
    for given in (stack, list(stack), stack.tolist()):
        assert [best.cost for best in coin.assign(given)] == expected
    mixed = [[[7]], np.ones((2, 3)), sparse.eye(3), np.zeros((0, 2))]
    assert [best.cost for best in coin.assign(mixed)] == [7, 2, 3, 0]
    stack[[50, 170], 0, 0] = np.nan
    with pytest.raises(ValueError, match="in matrix 50"):
        coin.assign(stack)


def test_a_long_stack_comes_whole_and_leaves_the_collector_as_it_was():
    stack = np.random.default_rng(3).integers(0, 99, (2500, 3, 3))
    expected = [coin.assign(costs).cost for costs in stack]
    for switch, is_on in [(gc.disable, False), (gc.enable, True)]:
        switch()
        assert [best.cost for best in coin.assign(stack)] == expected
        assert gc.isenabled() == is_on


def test_results_can_be_pickled():
    best = pickle.loads(pickle.dumps(coin.assign([[9, 2], [4, 6]])))
    assert (best.cost, best[1].tolist(), len(best.row_prices)) == (6, [1, 0], 2)
    for masses in ([1, 1], None):
        plan = pickle.loads(
            pickle.dumps(coin.transport(masses, masses, sources=[0, 5], sinks=[4, 1]))
        )
        assert (plan.matrix() > 0).tolist() == [[False, True], [True, False]]


def test_bounds_and_ctrl_c_stop_a_large_call():
    costs = np.outer(np.arange(3000.0), np.arange(3000))
    with pytest.raises(coin.BoundReached, match="timeout="):
        coin.assign(costs, timeout=0.001)
    with pytest.raises(coin.BoundReached, match="max_memory="):
        coin.assign(costs, max_memory="10K")
    if os.name == "posix":
        threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()
        with pytest.raises(KeyboardInterrupt):
            coin.assign([costs] * 4, threads=1)


def test_a_first_call_imports_nothing_that_a_fork_could_catch_halfway():
    calls = "coin.solve([2, 0]); coin.assign([[1]]); coin.transport(None, None, [[1]])"
    script = f"import coin, sys; old = set(sys.modules); {calls}; print(set(sys.modules) - old)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@pytest.mark.parametrize("axes", [1, 2, 5])
def test_real_masses_by_points_matrix_and_sparse_matrix(axes):
    rng = np.random.default_rng(axes)
    here, there = rng.normal(size=(12, axes)), rng.normal(size=(15, axes))
    supply, demand = rng.dirichlet(np.ones(12)), rng.dirichlet(np.ones(15))
    costs = ((here[:, None] - there) ** 2).sum(axis=2)
    results = [
        coin.transport(supply, demand, sources=here, sinks=there, distance="squared"),
        coin.transport(supply, demand, costs),
        coin.transport(supply, demand, sparse.csc_array(costs)),
    ]
    here[:] = 0
    for best in results:
        assert best.matrix().sum(axis=0) == pytest.approx(demand)
        assert (best.matrix() * costs).sum() == pytest.approx(best.cost)
        assert (best.source_prices[:, None] + best.sink_prices <= costs + 1e-8).all()
        assert supply @ best.source_prices + demand @ best.sink_prices == pytest.approx(best.cost)
    singles = coin.transport(supply.astype("f4"), demand.astype("f4"), costs)
    assert singles.cost == pytest.approx(results[0].cost, rel=1e-5)


def test_whole_masses_stay_exact_in_the_new_forms():
    assert coin.transport([1, 1], [1, 1], [[-0.8, 0.1], [0.5, -0.3]]).cost == Decimal("-1.1")
    assert coin.transport([3, 2], [4], sparse.csr_array([[2**52 + 1], [1]])).cost == 2**53 + 4
    best = coin.transport([3], [2], sources=[[0] * 4], sinks=[[1] * 4], distance="squared")
    assert (best.cost, best.transfers["amount"].tolist()) == (8, [2])
    huge = [[1 / 3, 0.21, 1e18], [0.16, 0.44, 1e18], [1e18, 1e18, 0.3]]
    assert coin.transport([1] * 3, [1] * 3, huge).cost == Decimal("0.67")


def test_labels_and_masks_are_obeyed():
    tails, heads = pd.Series({"p": 0, "q": 0}), pd.Series({"p": 1, "q": 1})
    costs, upper = pd.Series({"q": 9, "p": 1}), pd.Series({"p": 5, "q": 1})
    assert coin.flow(tails, heads, costs, [5, -5], upper=upper).cost == 5
    assert coin.flow([0], [1], [2], [5, -5], upper=np.ma.array([1.0], mask=[True])).cost == 10
    with pytest.raises(ValueError, match="masked"):
        coin.transport([1], [1], sources=np.ma.array([[9, 9]], mask=[[1, 0]]), sinks=[[0, 0]])
    masked = np.ma.array([[1, 5], [5, 1]], mask=[[1, 0], [0, 0]])
    assert coin.transport(None, None, masked).cost == 5


def test_a_huge_cost_rounds_no_other_away_in_a_flow():
    with pytest.raises(ValueError, match="round="):
        coin.flow([0] * 3, [1] * 3, [0.44, 1 / 3, 1e18], [1, -1])
