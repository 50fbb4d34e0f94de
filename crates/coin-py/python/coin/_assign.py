"""The assignment problem."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _costs, _native
from ._job import Bounds, Job
from ._numbers import LARGEST


class Assignment(tuple[NDArray[np.intp], NDArray[np.intp]]):
    """The rows that have a partner, in rising order, and their columns: a tuple of two arrays.

    Its prices prove it best. A row's and a column's add up to at most their cost, or with
    `maximize` to at least that, and all of them add up to the total.
    """

    __module__ = "coin"
    _proof: _native.Proof

    @cached_property
    def cost(self) -> int | float:
        """The total, which is an exact `int` if the costs are integers."""
        return self._proof.cost()

    @property
    def row_prices(self) -> NDArray[Any]:
        """A price for each row."""
        return self._prices[0]

    @property
    def column_prices(self) -> NDArray[Any]:
        """A price for each column."""
        return self._prices[1]

    @cached_property
    def _prices(self) -> list[NDArray[Any]]:
        sides = self._proof.prices()
        if isinstance(self.cost, float):
            return [np.array(side, dtype=np.float64) for side in sides]
        fits = all(abs(price) <= LARGEST // 2 for side in sides for price in side)
        return [np.array(side, dtype=np.int64 if fits else object) for side in sides]

    def __reduce__(self) -> tuple[Any, ...]:
        return Assignment, (tuple(self),), {"cost": self.cost, "_prices": self._prices}


def assign(
    costs: Any,
    maximize: bool = False,
    *,
    timeout: float | None = None,
    max_memory: int | str | None = None,
    threads: int | None = None,
) -> Any:
    """Gives each row or each column, whichever are fewer, a partner at the least total cost.

    It stands in for scipy's `linear_sum_assignment`. Integers are solved exactly. With floats the
    total is off by at most 1e-9 of the largest cost used, for each pair.

    Args:
        costs: A matrix, dense or scipy-sparse. Infinity forbids a pair, as does an entry that is
            masked or not stored. A 3-D array or a list of matrices is solved on all cores.
        maximize: Seek the greatest total.
        timeout, max_memory, threads: As for `solve`.

    Returns:
        An `Assignment`, or for several matrices a list of them.

    Raises:
        NoSolution: If too many pairs are forbidden. It names the rows that are stuck.

    >>> import coin
    >>> rows, columns = best = coin.assign([[9, 2, 7], [4, 3, 8]])
    >>> rows.tolist(), columns.tolist(), best.cost
    ([0, 1], [1, 0], 6)
    """
    if timeout is max_memory is threads is None:
        # The usual call does as little as it can, since a small matrix takes a microsecond.
        if maximize is False or maximize is True:
            return _native.assign(Assignment, costs, maximize, None) or _of_any(
                costs, maximize, None
            )
        job = None
    else:
        bounds = {"timeout": timeout, "max_memory": max_memory, "threads": threads}
        job = Job("assign", bounds, Bounds)
    if maximize not in (False, True):
        raise ValueError(f"maximize= cannot be {maximize!r}; give True or False")
    return _of_any(costs, bool(maximize), job)


def _of_any(given: Any, maximize: bool, job: Job | None) -> Assignment | list[Assignment]:
    if type(given) is np.ndarray and given.ndim == 3:
        shapes = [(place, *given.shape[1:]) for place in range(len(given))]
        flat = _costs.numbers(given).ravel()
        return _native.assign_each(Assignment, flat, shapes, maximize, job)
    if _is_stack(given):
        return _of_each([_costs.matrix(each) for each in given], maximize, job)
    return _of_one(_costs.matrix(given), maximize, job)


def _is_stack(given: Any) -> bool:
    if isinstance(given, list | tuple):
        return not given or _costs.is_sparse(given[0]) or _has_rows(given[0])
    return getattr(given, "ndim", 2) == 3


def _has_rows(first: Any) -> bool:
    if isinstance(first, list | tuple):
        return bool(first) and isinstance(first[0], list | tuple | np.ndarray)
    return getattr(first, "ndim", 0) == 2


def _of_one(costs: NDArray[Any] | _costs.Compressed, maximize: bool, job: Job | None) -> Assignment:
    if isinstance(costs, _costs.Compressed):
        shape, starts, columns, stored = costs
        return _native.assign_sparse(Assignment, shape[1], starts, columns, stored, maximize, job)
    answer = _native.assign(Assignment, costs if costs.flags.forc else costs.copy(), maximize, job)
    assert answer is not None
    return answer


def _of_each(matrices: list[Any], maximize: bool, job: Job | None) -> list[Assignment]:
    """Dense matrices of one type go together."""
    results: dict[int, Assignment] = {}
    by_type: dict[Any, list[int]] = {}
    for place, costs in enumerate(matrices):
        if isinstance(costs, _costs.Compressed):
            results[place] = _of_one(costs, maximize, job)
        else:
            by_type.setdefault(costs.dtype, []).append(place)
    for places in by_type.values():
        flat = np.concatenate([matrices[place].ravel() for place in places])
        shapes = [(place, *matrices[place].shape) for place in places]
        answers = _native.assign_each(Assignment, flat, shapes, maximize, job)
        results.update(zip(places, answers, strict=True))
    return [results[place] for place in range(len(matrices))]
