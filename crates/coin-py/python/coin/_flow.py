"""Minimum-cost flow, from arrays."""

from collections.abc import Sized
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _native, _tables
from ._job import Bounds, Job
from ._labels import by_label, in_order, index_of
from ._numbers import LARGEST, Exact, as_array, exact, scaled, vector

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, kw_only=True)
class Flow:
    """A cheapest flow, checked against its proof.

    Attributes:
        cost: The least cost.
        flows: What each arc carries.
        prices: The proof, one for each node. Along an arc, the price rises by at most its cost
            unless it is full, and by at least its cost if it carries more than its lower bound.
    """

    __module__ = "coin"

    cost: Exact
    flows: list[int] = field(repr=False)
    prices: list[Exact] = field(repr=False)


def flow(
    tails: Any,
    heads: Any,
    costs: Any,
    supplies: Any,
    *,
    lower: Any = 0,
    upper: Any = None,
    round: int | None = None,
    **options: "Unpack[Bounds]",
) -> Flow:
    """Finds a cheapest flow in any network. Parallel arcs, loops and negative costs are allowed.

    Args:
        tails, heads: The nodes that each arc leads from and to, counted from 0.
        costs: The cost of a unit on each arc. A float counts as its shortest decimal form.
        supplies: What each node gives, or if negative takes. They must add up to 0.
        lower, upper: The bounds of each arc, or one for all. A missing, masked or infinite
            `upper` is none.
        round: The decimal places of a cost. By default up to nine are kept.

    It also takes `strict`, `timeout`, `max_memory` and `threads`, as `solve` does. Series are
    matched by their labels, and the flows follow the first of them.

    Raises:
        NoSolution: If no flow keeps the bounds, or the cost can fall without end.

    >>> import coin
    >>> best = coin.flow([0, 0, 1], [2, 1, 2], [1, 1, 1], [5, 0, -5], upper=[3, None, None])
    >>> best.cost, best.flows
    (7, [3, 2, 2])
    """
    job = Job("flow", options, Bounds)
    job.set("round", round)
    columns = {"tails": tails, "heads": heads, "costs": costs, "lower": lower, "upper": upper}
    lists = {name: column for name, column in columns.items() if _is_list(column)}
    tails, heads, costs, lower, upper = (columns | by_label(lists, "the arcs")[0]).values()
    nodes = None if index_of(supplies) is None else range(len(supplies))
    supplies = vector(in_order(supplies, nodes, "supplies", "the nodes, from 0"), "supplies")
    ends = [_nodes(tails, "tails", len(supplies)), _nodes(heads, "heads", len(supplies))]
    count, costs = len(ends[0]), _tables.cells(costs)
    arcs = [*ends, _each(lower, "lower", count), _each(_without_infinity(upper), "upper", count)]
    for name, values in zip(("heads", "lower", "upper", "costs"), [*arcs[1:], costs], strict=True):
        if len(values) != count:
            raise ValueError(f"{name} has {len(values)} values, and tails {count}; make them alike")
    for arc in np.flatnonzero(arcs[2] > arcs[3])[:1]:
        raise ValueError(f"upper[{arc}] is below lower[{arc}]; for no limit, give None")
    (cost, flows, units, places), remarks = _native.flow(job, arcs, costs, supplies)
    job.heed(remarks)
    prices: list[Exact] = [scaled(price, places) for price in units] if places else list(units)
    return Flow(cost=exact(cost), flows=flows, prices=prices)


def _is_list(given: Any) -> bool:
    return isinstance(given, Sized) and getattr(given, "ndim", 1) > 0


def _nodes(given: Any, name: str, count: int) -> NDArray[np.int64]:
    nodes = vector(given, name, "; give the position of a node")
    for arc in np.flatnonzero((nodes < 0) | (nodes >= count))[:1]:
        raise ValueError(
            f"{name}[{arc}] is {nodes[arc]}, but the nodes are the {count} positions in supplies"
        )
    return nodes


def _each(given: Any, name: str, count: int) -> NDArray[np.int64]:
    if as_array(given, name).ndim == 0:
        return np.repeat(vector([given], name), count)
    return vector(given, name)


def _without_infinity(upper: Any) -> Any:
    limits = as_array(upper, "upper")
    if limits.dtype.kind not in "fO":
        return upper
    each = _tables.cells(limits.reshape(-1).tolist())
    finite = [LARGEST if it is None or it == np.inf or it != it else it for it in each]
    return finite if limits.ndim == 1 else np.array(finite, dtype=object).reshape(limits.shape)[()]
