"""Solves a transport problem with POT, and prints the seconds that it took and the least cost.

    pot.py squared|euclid|geo SEATS
    pot.py matrix SEATS COSTS

SEATS is a table of holding, target and two coordinates, with a header. COSTS has 64-bit floats,
row by row. The time is that of the cost matrix and the solve. Reading is left out, and so is the
rounding that makes the costs the same as those of `coin`.
"""

import sys
import time

import numpy as np
import ot
from numpy.typing import NDArray

Floats = NDArray[np.float64]

EARTH_RADIUS = 6_371_008.8
ENOUGH_PIVOTS = 10**12


def on_sphere(points: Floats) -> Floats:
    lon, lat = np.radians(points).T
    return np.column_stack([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)])


def distances(kind: str, senders: Floats, receivers: Floats) -> Floats:
    costs: Floats
    if kind == "geo":
        costs = ot.dist(on_sphere(senders) / 2, on_sphere(receivers) / 2, metric="euclidean")
        np.arcsin(costs, out=costs)
        costs *= 2 * EARTH_RADIUS
    else:
        metric = "sqeuclidean" if kind == "squared" else "euclidean"
        costs = ot.dist(senders, receivers, metric=metric)
    return costs


def main(kind: str, seats_path: str, costs_path: str = "") -> None:
    seats = np.loadtxt(seats_path, delimiter=",", skiprows=1)
    senders, receivers = seats[seats[:, 0] > 0], seats[seats[:, 1] > 0]
    unit = 1 if kind in ("geo", "matrix") else 10**6
    if kind == "matrix":
        costs, seconds = np.fromfile(costs_path).reshape(len(senders), len(receivers)), 0.0
    else:
        began = time.perf_counter()
        costs = distances(kind, senders[:, 2:], receivers[:, 2:])
        seconds = time.perf_counter() - began
        costs *= unit
        np.rint(costs, out=costs)
        costs /= unit
    supply, demand = senders[:, 0].copy(), receivers[:, 1].copy()
    began = time.perf_counter()
    cost = ot.emd2(supply, demand, costs, numItermax=ENOUGH_PIVOTS)
    print(seconds + time.perf_counter() - began, float(cost))


if __name__ == "__main__":
    main(*sys.argv[1:])
