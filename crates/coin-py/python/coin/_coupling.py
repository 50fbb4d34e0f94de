"""Transport that needs no table of seats: real masses, any sign of cost, any dimension."""

from collections.abc import Callable
from decimal import MAX_PREC, Decimal, localcontext
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._costs import Compressed
from ._job import Job
from ._numbers import Exact

#: Floats hold every whole number below this.
_EXACT = 2**53
#: Points, with the name of their distance.
Clouds = tuple[NDArray[Any], NDArray[Any], str]


def as_matrix(transfers: dict[str, Any], shape: tuple[int, int]) -> NDArray[Any]:
    amounts = np.asarray(transfers["amount"])
    matrix = np.zeros(shape, dtype=amounts.dtype)
    matrix[transfers["from"], transfers["to"]] = amounts
    return matrix


class Coupling:
    """A cheapest way to meet the demands, and prices that prove it so.

    A source's and a sink's price add up to at most their cost. A source's is at most 0, and the
    prices times the masses add up to the cost.

    Attributes:
        cost: The least cost: a float, or exact if the masses are whole and the costs given.

    >>> import coin
    >>> best = coin.transport([0.5, 0.5], [0.25, 0.75], [[0, 1], [1, 0]])
    >>> best.cost, best.matrix().tolist()
    (0.25, [[0.25, 0.25], [0.0, 0.5]])
    """

    __module__ = "coin"

    def __init__(
        self,
        solve: Callable[[], _native.Coupling],
        shape: tuple[int, int],
        is_whole: bool,
        cost: float | None,
    ) -> None:
        self._solve, self._shape, self._is_whole = solve, shape, is_whole
        self.cost: float | Exact = self._solved.cost() if cost is None else cost

    @cached_property
    def _solved(self) -> _native.Coupling:
        solved = self._solve()
        # Lets go of the input.
        self._solve = lambda: solved
        return solved

    @cached_property
    def transfers(self) -> dict[str, NDArray[Any]]:
        """The columns `from`, `to` and `amount`, in the order of the sources and then the sinks."""
        sources, sinks, amounts = self._solved.shipments()
        order = np.argsort(sources * self._shape[1] + sinks)
        amounts = amounts[order].round().astype(np.int64) if self._is_whole else amounts[order]
        return {"from": sources[order], "to": sinks[order], "amount": amounts}

    def matrix(self) -> NDArray[Any]:
        """What each source ships to each sink, as POT's `emd` gives it."""
        return as_matrix(self.transfers, self._shape)

    @property
    def source_prices(self) -> NDArray[np.float64]:
        """A price for each source."""
        return self._prices[0]

    @property
    def sink_prices(self) -> NDArray[np.float64]:
        """A price for each sink."""
        return self._prices[1]

    @cached_property
    def _prices(self) -> list[NDArray[np.float64]]:
        return self._solved.prices()

    def __repr__(self) -> str:
        return f"Coupling: cost {self.cost}, in {len(self.transfers['amount'])} shipments"

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("cost", "transfers", "_prices", "_shape")}


def couple(
    supply: NDArray[Any],
    demand: NDArray[Any],
    costs: NDArray[Any] | Compressed | Clouds,
    job: Job,
) -> Coupling:
    """Masses of an integer type give whole amounts, and an exact cost where there is one."""
    is_whole = supply.dtype.kind == demand.dtype.kind == "i"
    stored = costs.costs if isinstance(costs, Compressed) else costs
    if is_whole:
        _check_size(supply.sum(dtype=np.float64), "the supplies' total")
        if isinstance(stored, np.ndarray) and stored.dtype.kind == "i":
            _check_size(max(-int(stored.min(initial=0)), int(stored.max(initial=0))), "a cost")
    if isinstance(costs, Compressed):
        given: Any = (costs.starts, costs.columns, _floats(costs.costs))
    elif isinstance(costs, tuple):
        given = (_floats(costs[0]), _floats(costs[1]), costs[2])
    else:
        given = _floats(costs)
    arguments, cost = (_floats(supply), _floats(demand), given, job), None
    if isinstance(costs, tuple) and not isinstance(costs, Compressed) and costs[0].shape[1] == 1:
        # The shipments wait until they are asked for, when the caller's arrays may have changed.
        given = (given[0].copy(), given[1].copy(), given[2])
        arguments = (arguments[0].copy(), arguments[1].copy(), given, job)
        cost = _native.cost_on_line(*arguments)
    shape = (len(supply), len(demand))
    coupling = Coupling(partial(_native.couple, *arguments), shape, is_whole, cost)
    used = _costs_used(costs, coupling.transfers) if is_whole else None
    if used is not None:
        coupling.cost = _exact_total(coupling.transfers["amount"], used)
    return coupling


def _floats(array: NDArray[Any]) -> NDArray[np.float64]:
    return np.require(array, dtype=np.float64, requirements=["C", "A", "E"])


def _check_size(size: Any, what: str) -> None:
    if size >= _EXACT:
        raise ValueError(f"{what} is 2^53 or more, too large to stay exact here; use coin.flow")


def _costs_used(costs: Any, transfers: dict[str, NDArray[Any]]) -> Any:
    sources, sinks = transfers["from"], transfers["to"]
    if isinstance(costs, Compressed):
        lengths = np.diff(costs.starts).astype(np.intp)
        rows = np.repeat(np.arange(costs.shape[0]), lengths)
        width = costs.shape[1]
        return costs.costs[np.searchsorted(rows * width + costs.columns, sources * width + sinks)]
    if not isinstance(costs, tuple):
        return costs[sources, sinks]
    here, there, distance = costs
    if distance == "euclid" or here.dtype.kind == "f" or there.dtype.kind == "f":
        return None
    steps = abs(here[sources].astype(object) - there[sinks].astype(object))
    return (steps * steps if distance == "squared" else steps).sum(axis=1)


def _exact_total(amounts: NDArray[Any], costs: NDArray[Any]) -> Exact:
    """A float counts as its shortest decimal form."""
    with localcontext() as context:
        context.prec = MAX_PREC
        parts = (
            Decimal(str(cost)) * amount
            for cost, amount in zip(costs, amounts.tolist(), strict=True)
        )
        total = sum(parts, Decimal(0))
        return int(total) if total == int(total) else total.normalize()
