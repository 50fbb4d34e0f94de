"""The transportation problem, from arrays."""

from decimal import Decimal
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _costs, _native, _tables
from ._costs import Compressed
from ._coupling import Clouds, as_matrix, couple
from ._job import Bounds, Job, PriceOptions
from ._labels import aligned, index_of
from ._numbers import as_array, vector
from ._plan import Plan
from ._tables import Source

if TYPE_CHECKING:
    from typing_extensions import Unpack

#: Past this, nine decimal places of a cost do not fit in 64 bits.
_HUGE = 1e9


class Shipping(Plan):
    """A plan from supplies to demands."""

    _shape: tuple[int, int]

    def matrix(self) -> NDArray[Any]:
        """What each source ships to each sink, as POT's `emd` gives it."""
        return as_matrix(self.transfers, self._shape)

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_shape": self._shape}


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
) -> Any:
    """Ships each demand from the supplies at the least cost. Supplies may keep the rest.

    Give either `costs`, or `sources` and `sinks`. Between points no matrix is needed, so 100,000
    on each side fit in memory. Frames are matched to a labelled `supply` and `demand` by their
    labels.

    Args:
        supply, demand: The masses, or None for equal ones that add up to 1. Unless they are whole,
            totals that agree to nine digits count as equal.
        costs: A row for each supply and a column for each demand, dense or scipy-sparse. NaN or
            infinity is no link, nor is an entry that is masked or not stored.
        sources, sinks: A point for each supply and each demand, in any number of dimensions.
        distance: "euclid" (the default), "manhattan", "squared", or "geo" for points of
            (longitude, latitude).

    It also takes `timeout`, `max_memory` and `threads`, as `solve` does; and for a `Plan`, `cost`,
    `round`, `handling`, `shortage`, `excess`, `goal="best-effort"`, `strict`, `unit` and `title`.

    Returns:
        For whole masses, with a dense matrix of costs that are not negative or points in up to
        three dimensions, a `Plan`, whose seats are the supplies and then the demands. Otherwise a
        `Coupling`. Both have `cost`, `matrix()` and `transfers`, in which `from` is a position in
        `supply` and `to` a position in `demand`.

    >>> import coin
    >>> coin.transport([30, 25], [20, 15, 10], [[4, 6, 9], [5, 3, 7]]).cost
    195
    >>> plan = coin.transport([2], [1, 1], sources=[[0, 0]], sinks=[[3, 4], [0, 1]])
    >>> plan.cost, plan.transfers["to"]
    (6, [0, 1])
    >>> coin.transport(None, None, sources=[0, 1], sinks=[3], distance="squared").cost
    6.5
    """
    givers, takers = index_of(supply), index_of(demand)
    job = Job("transport", options, PriceOptions)
    if options.get("goal") not in (None, "best-effort"):
        raise ValueError('each demand is met exactly; goal= can only be "best-effort" here')
    if costs is not None and sources is None and sinks is None and distance is None:
        costs = aligned(aligned(costs, 0, givers, "costs", "supply"), 1, takers, "costs", "demand")
        given: Any = _matrix(costs)
        shape = given.shape
    elif costs is None and sources is not None and sinks is not None:
        sources = _points(aligned(sources, 0, givers, "sources", "supply"), "sources", distance)
        sinks = _points(aligned(sinks, 0, takers, "sinks", "demand"), "sinks", distance)
        if sources.shape[1] != sinks.shape[1]:
            raise ValueError("sources and sinks must have the same number of coordinates")
        given, shape = (sources, sinks, distance or "euclid"), (len(sources), len(sinks))
    else:
        raise ValueError("give costs, or else sources= and sinks= with perhaps distance=")
    supply, demand = _masses(supply, "supply", shape[0]), _masses(demand, "demand", shape[1])
    if shape != (len(supply), len(demand)):
        raise ValueError(_misfit(shape, (len(supply), len(demand)), costs is not None))

    pricing = [name for name in job.options if name not in Bounds.__annotations__]
    obstacle = _obstacle(supply, demand, given)
    if obstacle is not None and pricing:
        raise ValueError(f"{pricing[0]}= needs {obstacle}; or leave it out")
    if obstacle is not None:
        return couple(*_balanced(supply, demand), given, job)
    job.set("unit", unit)
    job.set("title", title)
    try:
        return _plan(supply, demand, given if costs is None else costs, costs is None, job)
    except ValueError:
        if pricing or costs is None or not (given[np.isfinite(given)] > _HUGE).any():
            raise
    # No one decimal unit holds both the huge costs and the fine ones.
    return couple(supply, demand, given, job)


def _plan(
    supply: NDArray[Any], demand: NDArray[Any], costs: Any, has_points: bool, job: Job
) -> Shipping:
    if has_points:
        job.sources["seats"] = _seats(supply, demand, costs, "goal" in job.options)
        job.set("distance", costs[2])
    else:
        job.sources["seats"] = (
            "tableau",
            "costs",
            (supply, demand, _tables.grid(costs, "costs")[1]),
        )
    plans, remarks = _native.solve(job)
    plan = Shipping(plans, list, job.heed(remarks))
    plan._names = [*range(len(supply)), *range(len(demand))]
    plan._shape = (len(supply), len(demand))
    return plan


def _obstacle(
    supply: NDArray[Any], demand: NDArray[Any], costs: NDArray[Any] | Compressed | Clouds
) -> str | None:
    """What a `Plan` needs and does not have here."""
    if supply.dtype.kind == "f" or demand.dtype.kind == "f":
        return "whole masses, so scale them, such as by 1000, and round them"
    if isinstance(costs, Compressed):
        return "a dense matrix, with infinity for no link"
    if isinstance(costs, tuple):
        return "a matrix, or points in up to three dimensions" if costs[0].shape[1] > 3 else None
    is_negative = ((costs < 0) & (costs > -np.inf)).any()
    return "costs that are not negative, so add the same to all" if is_negative else None


def _matrix(given: Any) -> NDArray[Any] | Compressed:
    """What is masked or missing becomes NaN."""
    if _costs.is_sparse(given):
        return _costs.matrix(given)
    array = as_array(given, "costs")
    if np.ma.is_masked(given) or array.dtype.kind in "OU":
        shape, cells = _tables.grid(given, "costs")
        array = np.array([_float(cell) for cell in cells]).reshape(shape)
    return _costs.matrix(array)


def _float(cell: Any) -> Any:
    try:
        return np.nan if cell is None else cell if isinstance(cell, int) else float(cell)
    except (TypeError, ValueError):
        raise ValueError(f"the cost {cell!r} is no number; infinity is no link") from None


def _masses(given: Any, name: str, count: int) -> NDArray[Any]:
    """Integers if all are whole, and else floats."""
    if given is None or isinstance(given, list) and not given:
        return np.broadcast_to(1 / max(count, 1), count)
    masses = as_array(given, name)
    if masses.dtype == object and all(isinstance(mass, Real | Decimal) for mass in masses.flat):
        masses = masses.astype(np.float64) if any(mass % 1 for mass in masses.flat) else masses
    is_plain = masses.dtype.kind == "f" and masses.ndim == 1 and not np.ma.is_masked(given)
    if not is_plain or ((masses[:9] % 1 == 0).all() and (masses == np.floor(masses)).all()):
        masses = vector(given, name)
    if masses.size == 0 or masses.min() < 0:
        raise ValueError(f"{name} must have one or more amounts, none of them negative")
    return masses


def _balanced(supply: NDArray[Any], demand: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Single floats have only seven digits, so for them totals that agree to six count as equal."""
    if np.float32 not in (supply.dtype, demand.dtype):
        return supply, demand
    given, wanted = supply.sum(dtype=np.float64), demand.sum(dtype=np.float64)
    is_close = 0 < abs(given - wanted) <= 1e-6 * wanted
    return (supply.astype(np.float64) * (wanted / given) if is_close else supply), demand


def _misfit(shape: tuple[int, ...], wanted: tuple[int, int], is_matrix: bool) -> str:
    if is_matrix:
        return (
            f"costs has the shape {shape}; give it a row for each supply and a column for each "
            f"demand, {wanted}"
        )
    return (
        f"there are {shape} sources and sinks, but {wanted} supplies and demands; make them alike"
    )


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
    return points[found + [headers["z"]] if "z" in headers and distance != "geo" else found]


def _points(given: Any, name: str, distance: str | None) -> NDArray[Any]:
    if np.ma.is_masked(given):
        raise ValueError(f"{name} has masked coordinates; fill them in, or leave those points out")
    points = as_array(_by_header(given, name, distance), name)
    points = points.reshape(-1, 1) if points.ndim == 1 else points
    if points.ndim != 2 or points.size == 0 or points.dtype.kind not in "iuf":
        raise ValueError(f"{name} must be a row of numbers for each point, not {points.shape}")
    if distance == "geo" and points.shape[1] != 2:
        raise ValueError(f'with distance="geo", give {name} as rows of longitude and latitude')
    return points


def _seats(supply: NDArray[Any], demand: NDArray[Any], clouds: Clouds, has_goal: bool) -> Source:
    points, distance = [clouds[0], clouds[1]], clouds[2]
    axes = [_axis(points, axis) for axis in range(max(2, clouds[0].shape[1]))]
    columns = dict(zip(("lon", "lat") if distance == "geo" else "xyz", axes, strict=False))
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
