"""Times the Python package beside its peers in one process, and prints a row for each."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from ortools.graph.python.min_cost_flow import SimpleMinCostFlow

import coin

SHORTAGE = 800
rng = np.random.default_rng(1)


def compare(case: str, ours: Callable[[], Any], peer: str, theirs: Callable[[], Any]) -> None:
    """Takes the median of nine runs each, in turn, and checks that the answers agree."""
    times: list[list[float]] = [[], []]
    for _ in range(9):
        answers = []
        for run, spent in zip((ours, theirs), times, strict=True):
            start = time.perf_counter()
            answers.append(str(run()))
            spent.append(time.perf_counter() - start)
        assert answers[0] == answers[1], f"{case}: {answers}"
    own, other = (1000 * float(np.median(spent)) for spent in times)
    print(f"python/{case}\t{own:.1f} ms\t{peer}\t{other:.1f} ms\t{other / own:.2f}×", flush=True)


def products(count: int, shops: int) -> None:
    places = rng.random((shops, 2)) * 1000
    costs = np.linalg.norm(places[:, None] - places[None], axis=2).round().astype(np.int64)
    held, wanted = rng.integers(0, 30, (2, count, shops))
    names = [f"shop {shop}" for shop in range(shops)]
    skus = np.repeat([f"sku {product}" for product in range(count)], shops)
    stock = pd.DataFrame(
        {"sku": skus, "name": names * count, "holding": held.ravel(), "target": wanted.ravel()}
    )
    matrix = pd.DataFrame(costs, index=names, columns=names)

    def ours() -> Any:
        plan = coin.solve(stock, matrix=matrix, by="sku", shortage=SHORTAGE, excess=0)
        assert plan.transfers["amount"]
        return plan.cost

    def one_product(surplus: Any) -> int:
        """Only givers send and only takers receive. One more node takes up the difference."""
        givers, takers = np.flatnonzero(surplus > 0), np.flatnonzero(surplus < 0)
        tails, heads = np.repeat(givers, len(takers)), np.tile(takers, len(givers))
        solver = SimpleMinCostFlow()
        arcs = solver.add_arcs_with_capacity_and_unit_cost(
            np.concatenate([tails, givers, np.full(len(takers), shops)]),
            np.concatenate([heads, np.full(len(givers), shops), takers]),
            np.concatenate([surplus[tails], surplus[givers], -surplus[takers]]),
            np.concatenate([costs[tails, heads], 0 * givers, np.full(len(takers), SHORTAGE)]),
        )
        solver.set_nodes_supplies(np.arange(shops + 1), np.append(surplus, -surplus.sum()))
        assert solver.solve() == solver.OPTIMAL and solver.flows(arcs).size
        return int(solver.optimal_cost())

    case = f"{count} products, {shops} shops"
    compare(case, ours, "OR-Tools, from arrays", lambda: sum(map(one_product, held - wanted)))


def points(count: int, command: str) -> None:
    sources, sinks = rng.random((2, count, 2)).round(6) * 1000
    supply = rng.integers(1, 101, count)
    demand, nothing = rng.permutation(supply), np.zeros(count, dtype=np.int64)
    x, y = np.concatenate([sources, sinks]).T
    table = {"holding": np.r_[supply, nothing], "target": np.r_[nothing, demand], "x": x, "y": y}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "points.csv")
        pd.DataFrame(table).to_csv(path, index=False)
        words = [command, "solve", "-i", str(path), "--distance", "squared", "--format", "cost"]
        compare(
            f"transport, {count} and {count} points",
            lambda: (
                coin.transport(
                    supply, demand, sources=sources, sinks=sinks, distance="squared"
                ).cost
            ),
            "the command",
            lambda: subprocess.run(
                words, capture_output=True, text=True, check=True
            ).stdout.strip(),
        )


def ring(seats: int) -> None:
    holdings = rng.integers(0, 1000, seats)
    holdings[0] += -holdings.sum() % seats

    def formula() -> int:
        sums = np.cumsum(holdings - holdings.sum() // seats)
        return int(np.abs(sums - int(np.median(sums))).sum())

    compare(f"ring of {seats}", lambda: coin.solve(holdings).cost, "numpy", formula)


if __name__ == "__main__":
    is_quick = "--quick" in sys.argv
    products(30 if is_quick else 300, 40)
    points(500 if is_quick else 10_000, sys.argv[1])
    ring(10**5 if is_quick else 10**7)
