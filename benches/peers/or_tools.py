"""Solves a DIMACS minimum-cost flow file with OR-Tools, and prints the seconds and the least cost.

    or_tools.py FILE SECONDS

The time is that of loading the arrays and solving. Reading the file is left out. An alarm ends the
run once the solver has taken SECONDS.
"""

import signal
import sys
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from ortools.graph.python.min_cost_flow import SimpleMinCostFlow


def numbers(lines: list[str], kind: str, width: int) -> NDArray[np.int64]:
    words = " ".join(line[1:] for line in lines if line.startswith(kind)).split()
    return np.array(words, dtype=np.int64).reshape(-1, width).T


def main(path: str, patience: str) -> None:
    lines = Path(path).read_text().splitlines()
    nodes, amounts = numbers(lines, "n", 2)
    tails, heads, lower, upper, costs = numbers(lines, "a", 5)
    supplies = np.zeros(max(tails.max(), heads.max()) + 1, dtype=np.int64)
    supplies[nodes] = amounts
    # OR-Tools has no lower bounds and no unlimited arcs.
    np.subtract.at(supplies, tails, lower)
    np.add.at(supplies, heads, lower)
    rooms = np.where(upper < lower, supplies.clip(0).sum(), upper - lower)

    # The solver holds the interpreter's lock, so only the signal's default action can stop it.
    signal.setitimer(signal.ITIMER_REAL, float(patience))
    began = time.perf_counter()
    solver = SimpleMinCostFlow()
    solver.add_arcs_with_capacity_and_unit_cost(tails - 1, heads - 1, rooms, costs)
    solver.set_nodes_supplies(np.arange(len(supplies) - 1), supplies[1:])
    if solver.solve() != solver.OPTIMAL:
        sys.exit("OR-Tools found no cheapest flow")
    print(time.perf_counter() - began, solver.optimal_cost() + int(lower @ costs))


if __name__ == "__main__":
    main(*sys.argv[1:])
