"""Times `coin.assign` and `coin.transport` beside the fastest peer, and prints a row for each."""

import functools
import math
import sys
import time
from collections.abc import Callable
from typing import Any

import lap
import numpy as np
import ot
from ortools.graph.python.linear_sum_assignment import SimpleLinearSumAssignment
from scipy import sparse
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

import coin

Work = Callable[[], Any]
SHRINK = 10 if "--quick" in sys.argv else 1
LAPX = {"lapx's lapjvr": lap.lapjvr, "lapx's lapjvh": lap.lapjvh, "lapx's lapjvx": lap.lapjvx}
rng = np.random.default_rng(1)


def timed(work: Work) -> tuple[float, Any]:
    """The median of up to nine samples within a second, and the answer. Quick work is repeated."""
    start = time.perf_counter()
    answer = work()
    samples = [time.perf_counter() - start]
    while len(samples) < 9 and time.perf_counter() - start < 1:
        repeats = max(1, int(0.005 / min(samples)))
        begin = time.perf_counter()
        for _ in range(repeats):
            work()
        samples.append((time.perf_counter() - begin) / repeats)
    return float(np.median(samples)), answer


def race(case: str, ours: Work, peers: dict[str, Work], cost: Callable[[Any], float]) -> float:
    """Checks that all find the same `cost`, and gives the ratio to the fastest peer."""
    own, answer = timed(ours)
    times = {}
    for name, work in peers.items():
        times[name], theirs = timed(work)
        assert math.isclose(cost(answer), cost(theirs), rel_tol=1e-7), f"{case}: {name} differs"
    peer = min(times, key=times.__getitem__)
    ratio = times[peer] / own
    print(f"python/{case}\t{text(own)}\t{peer}\t{text(times[peer])}\t{ratio:.2f}×", flush=True)
    return ratio


def text(seconds: float) -> str:
    unit, scale = ("µs", 1e6) if seconds < 1e-3 else ("ms", 1e3) if seconds < 1 else ("s", 1)
    return f"{seconds * scale:.3g} {unit}"


def matrix(name: str, costs: Any) -> float:
    """Each of lapx's solvers runs where it is not hopeless: `lapjvx` pads a matrix to a square."""
    is_square = costs.shape[0] == costs.shape[1]
    peers: dict[str, Work] = {"scipy": functools.partial(linear_sum_assignment, costs)}
    for peer, solve in LAPX.items():
        if is_square or solve is not lap.lapjvx:
            peers[peer] = functools.partial(solve, costs, not is_square, return_cost=False)
    case = f"assign, {costs.shape[0]} × {costs.shape[1]} {name}"
    return race(case, functools.partial(coin.assign, costs), peers, lambda it: costs[it].sum())


def tracker(count: int) -> Any:
    """The distances from objects to where they are seen a moment later, in another order."""
    places = rng.random((count, 2)) * 1000
    return cdist(places, rng.permutation(places + rng.normal(0, 30, places.shape)))


def matrices() -> None:
    side, steps = 2000 // SHRINK, np.arange(2000.0 // SHRINK)
    ratios = [
        matrix("of a tracker", tracker(20)),
        matrix("of a tracker", tracker(100)),
        matrix("random integers", rng.integers(0, 10**6, (side, side))),
        matrix("random floats", rng.random((2 * side, 2 * side))),
        matrix("random floats", rng.random((side // 4, side * 5 // 2))),
        matrix("products i·j", np.outer(steps, steps)),
        matrix("distances in 100 dimensions", cdist(*rng.normal(size=(2, side, 100)))),
    ]
    mean = math.prod(ratios) ** (1 / len(ratios))
    print(f"python/assign, geometric mean of those seven\t\t\t\t{mean:.2f}×")
    matrix("random floats", rng.random((side * 5 // 2, side // 4)))
    matrix("distances on a plane", cdist(*rng.random((2, side, 2))))
    matrix("distances on a line", cdist(*rng.random((2, side // 2, 1))))


def stack(count: int) -> None:
    costs = np.array([tracker(20) for _ in range(count)])
    peers: dict[str, Work] = {
        "scipy, in a loop": lambda: list(map(linear_sum_assignment, costs)),
        "lapx's lapjvr_batch": lambda: list(
            zip(*lap.lapjvr_batch(costs, return_cost=False), strict=True)
        ),
    }

    def total(answers: Any) -> float:
        return float(sum(own[best].sum() for own, best in zip(costs, answers, strict=True)))

    race(f"assign, {count} matrices of 20 × 20", lambda: coin.assign(costs), peers, total)


def few_pairs(rows: int, each: int) -> None:
    tails, heads = np.repeat(np.arange(rows), each), rng.integers(0, rows, rows * each)
    heads[::each] = rng.permutation(rows)
    costs = sparse.csr_array((rng.integers(1, 10**6, rows * each), (tails, heads)))
    pairs = costs.tocoo()

    def theirs() -> int:
        solver = SimpleLinearSumAssignment()
        solver.add_arcs_with_cost(pairs.row, pairs.col, pairs.data)
        assert solver.solve() == solver.OPTIMAL
        return int(solver.optimal_cost())

    case = f"assign, sparse, {rows} rows of {each}"
    race(case, lambda: coin.assign(costs).cost, {"OR-Tools": theirs}, float)


def transport(count: int, axes: int, is_weighted: bool) -> None:
    x, y = rng.normal(size=(2, count, axes))
    a, b = rng.dirichlet(np.ones(count), 2) if is_weighted else (None, None)
    if axes == 1:
        peer = {"POT's emd2_1d": lambda: ot.emd2_1d(x[:, 0], y[:, 0], a, b)}
    else:
        peer = {"POT's dist and emd2": lambda: ot.emd2(a, b, ot.dist(x, y), numItermax=10**9)}

    def ours() -> Any:
        return coin.transport(a, b, sources=x, sinks=y, distance="squared", max_memory="128M").cost

    weights = "float" if is_weighted else "equal"
    race(f"transport, {count} points of {axes}, {weights} weights", ours, peer, float)


if __name__ == "__main__":
    matrices()
    stack(10_000 // SHRINK)
    few_pairs(30_000 // SHRINK, 10)
    transport(10**6 // SHRINK, 1, is_weighted=False)
    transport(10**6 // SHRINK, 1, is_weighted=True)
    transport(4000 // SHRINK, 10, is_weighted=True)
