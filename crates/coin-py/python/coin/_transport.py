"""The transportation problem, from arrays."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _native, _tables
from ._job import Job, PriceOptions
from ._labels import aligned, index_of
from ._numbers import as_array, vector
from ._plan import Plan
from ._tables import Source

if TYPE_CHECKING:
    from typing_extensions import Unpack


def transport(
    supply: Any,
    demand: Any,
    costs: Any = None,
    *,
    sources: Any = None,
    sinks: Any = None,
    distance: str | None = None,
    unit: str | None = None,
    title: str | None = None,
    **options: "Unpack[PriceOptions]",
) -> Plan:
    """Ships each demand from the supplies at the least cost. Supplies may keep the rest.

    Give either `costs`, or `sources` and `sinks`. Between points no matrix is ever made, so
    100,000 on each side fit in memory. In the plan's tables, `from` is a position in `supply`
    and `to` a position in `demand`; its seats are the supplies, and then the demands. Frames are
    matched to a labelled `supply` and `demand` by their labels.

    Args:
        supply, demand: Whole amounts.
        costs: A row for each supply and a column for each demand. NaN or infinity is no link.
        sources, sinks: A point for each supply and each demand, with one or two coordinates.
        distance: "euclid" (the default), "manhattan", "squared", or "geo" for points of
            (longitude, latitude).
        round: The decimal places of a cost. Distances have 6 by default, and "geo" has 0.

    It also takes `cost`, `handling`, `shortage`, `excess`, `goal="best-effort"`, `strict`,
    `timeout`, `max_memory`, `threads`, `unit` and `title`, as `solve` does.

    >>> import coin
    >>> coin.transport([30, 25], [20, 15, 10], [[4, 6, 9], [5, 3, 7]]).cost
    195
    >>> plan = coin.transport([2], [1, 1], sources=[[0, 0]], sinks=[[3, 4], [0, 1]])
    >>> plan.cost, plan.transfers["to"]
    (6, [0, 1])
    """
    givers, takers = index_of(supply), index_of(demand)
    costs = aligned(aligned(costs, 0, givers, "costs", "supply"), 1, takers, "costs", "demand")
    sources = _by_header(aligned(sources, 0, givers, "sources", "supply"), "sources", distance)
    sinks = _by_header(aligned(sinks, 0, takers, "sinks", "demand"), "sinks", distance)
    supply, demand = _amounts(supply, "supply"), _amounts(demand, "demand")
    job = Job("transport", options, PriceOptions)
    if options.get("goal") not in (None, "best-effort"):
        raise ValueError('each demand is met exactly; goal= can only be "best-effort" here')
    if costs is not None and sources is None and sinks is None and distance is None:
        job.sources["seats"] = _tableau(supply, demand, costs)
    elif costs is None and sources is not None and sinks is not None:
        points = [_points(sources, "sources", len(supply)), _points(sinks, "sinks", len(demand))]
        job.sources["seats"] = _seats(supply, demand, points, distance, "goal" in dict(job.options))
        job.set("distance", distance or "euclid")
    else:
        raise ValueError("give costs, or else sources= and sinks= with perhaps distance=")
    job.set("unit", unit)
    job.set("title", title)
    plans, remarks = _native.solve(job)
    positions = [*range(len(supply)), *range(len(demand))]
    plan = Plan(plans, list, job.heed(remarks))
    plan._names = positions
    return plan


def _amounts(given: Any, name: str) -> NDArray[np.int64]:
    amounts = vector(given, name)
    if amounts.size == 0 or amounts.min() < 0:
        raise ValueError(f"{name} must have one or more amounts, none of them negative")
    return amounts


def _tableau(supply: NDArray[np.int64], demand: NDArray[np.int64], costs: Any) -> Source:
    shape, cells = _tables.grid(costs, "costs")
    if shape != (len(supply), len(demand)):
        raise ValueError(
            f"costs has the shape {shape}; give it a row for each supply and a column for each "
            f"demand, {(len(supply), len(demand))}"
        )
    return ("tableau", "costs", (supply, demand, cells))


def _by_header(points: Any, name: str, distance: str | None) -> Any:
    """The coordinates of a frame whose columns have names, whatever their order."""
    headers = {str(header).lower(): header for header in getattr(points, "columns", ())}
    if all(header.isdecimal() for header in headers):
        return points
    axes = [("lon", "lng", "longitude"), ("lat", "latitude")] if distance == "geo" else ["x", "y"]
    found = [headers[word] for words in axes for word in words if word in headers]
    if len(found) != 2:
        wanted = " and ".join(words[0] for words in axes)
        raise ValueError(f"{name} needs the columns {wanted}; or give .to_numpy(), in that order")
    return points[found]


def _points(given: Any, name: str, count: int) -> NDArray[Any]:
    points = as_array(given, name)
    points = points.reshape(-1, 1) if points.ndim == 1 else points
    if points.shape not in ((count, 1), (count, 2)) or points.dtype.kind not in "iuf":
        raise ValueError(f"{name} must be {count} points of one or two numbers, not {points.shape}")
    return points


def _seats(
    supply: NDArray[np.int64],
    demand: NDArray[np.int64],
    points: list[NDArray[Any]],
    distance: str | None,
    has_goal: bool,
) -> Source:
    if points[0].shape[1] != points[1].shape[1]:
        raise ValueError("sources and sinks must have the same number of coordinates")
    axes = [_axis(points, axis) for axis in range(2)]
    columns = dict(zip(("lon", "lat") if distance == "geo" else ("x", "y"), axes, strict=True))
    columns["holding"] = np.concatenate([supply, np.zeros_like(demand)])
    columns["target" if has_goal else "min"] = np.concatenate([np.zeros_like(supply), demand])
    if not has_goal:
        columns["max"] = np.concatenate([supply, demand])
    return _tables.table(columns, "sources and sinks")


def _axis(points: list[NDArray[Any]], axis: int) -> Any:
    if axis == points[0].shape[1]:
        return np.zeros(len(points[0]) + len(points[1]), dtype=np.int64)
    sources, sinks = (side[:, axis] for side in points)
    # A float32 that was widened would no longer have its own shortest form.
    return np.concatenate([sources, sinks]) if sources.dtype == sinks.dtype else [*sources, *sinks]
