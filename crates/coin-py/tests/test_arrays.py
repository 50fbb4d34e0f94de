"""Transport and flow, beside each other and beside trying every assignment."""

import itertools
from decimal import Decimal

import numpy as np
import pytest

import coin


def test_transport_is_the_best_assignment_by_points_matrix_and_flow():
    rng = np.random.default_rng(1)
    for size in [1, 2, 3, 4, 5] * 6:
        sources, sinks = rng.integers(-9, 9, (2, size, 2))
        costs = ((sources[:, None] - sinks[None]) ** 2).sum(axis=2)
        ones, order = np.ones(size), np.arange(size)
        best = min(costs[order, other].sum() for other in itertools.permutations(order))
        plan = coin.transport(ones, ones, sources=sources, sinks=sinks, distance="squared")
        assert plan.cost == costs[plan.transfers["from"], plan.transfers["to"]].sum() == best
        assert coin.transport(ones, ones, np.asfortranarray(costs)).cost == best
        tails, heads = np.divmod(np.arange(size * size), size)
        assert coin.flow(tails, heads + size, costs.ravel(), [*ones, *-ones]).cost == best


def test_missing_links_and_shortage():
    costs = [[1.5, np.inf], [np.nan, 2]]
    assert coin.transport([2, 2], [2, 1], costs).cost == 5
    with pytest.raises(coin.NoSolution, match="shortage="):
        coin.transport([2, 2], [3, 1], costs)
    assert coin.transport([2, 2], [3, 1], costs, shortage=10).seats["short"] == [0, 0, 1, 0]
    for given in ({"costs": [[1, 3]]}, {"sources": [0], "sinks": [1, 3]}):
        assert coin.transport([3], [2, 2], goal="best-effort", **given).cost == 5


def test_transport_refuses_what_does_not_fit():
    with pytest.raises(ValueError, match="scale"):
        coin.transport([0.5, 0.5], [1], [[1], [1]], shortage=3)
    with pytest.raises(ValueError, match=r"shape \(1, 2\)"):
        coin.transport([1, 1], [1], [[1, 1]])
    with pytest.raises(ValueError, match="same number"):
        coin.transport([1], [1], sources=[[0, 0, 0]], sinks=[[1, 1]])


def test_flow_with_bounds_and_decimal_costs():
    best = coin.flow([0, 0], [1, 1], [-2.25, 1], [3, -3], lower=[0, 1], upper=[np.inf, 5])
    assert (best.cost, best.flows) == (Decimal("-3.5"), [2, 1])
    assert best.prices[1] - best.prices[0] == Decimal("-2.25")


def test_flow_failures_count_from_zero():
    with pytest.raises(coin.NoSolution, match="arc 0"):
        coin.flow([0], [1], [1], [3, -3], upper=2)
    with pytest.raises(coin.NoSolution, match="without end"):
        coin.flow([0, 1], [1, 0], [-1, 0], [0, 0])
    with pytest.raises(ValueError, match=r"heads\[0\] is 2"):
        coin.flow([0], [2], [1], [0, 0])
    with pytest.raises(ValueError, match="costs has 2"):
        coin.flow([0], [1], [1, 1], [0, 0])
