"""Matrices of costs, in the forms that the native layer reads in place."""

from decimal import Decimal
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._numbers import LARGEST, as_array, whole

_NATIVE = tuple(map(np.dtype, (np.float64, np.int64, np.float32, np.int32)))


class Compressed(NamedTuple):
    """The allowed pairs, row by row."""

    shape: tuple[int, int]
    starts: NDArray[np.uintp]
    columns: NDArray[np.uint32]
    costs: NDArray[Any]


def is_sparse(given: Any) -> bool:
    return hasattr(given, "tocsr")


def matrix(given: Any) -> NDArray[Any] | Compressed:
    """An array of a native type, unless pairs are left out or masked. Whole numbers stay whole."""
    if is_sparse(given):
        return _from_scipy(given)
    array = as_array(given, "costs")
    if array.ndim != 2:
        raise ValueError(f"costs has the shape {array.shape}; give it rows and columns")
    allowed = ~np.ma.getmaskarray(given) if np.ma.is_masked(given) else None
    if allowed is None and array.dtype == object and (array == np.inf).any():
        allowed = array != np.inf
    if allowed is None:
        return numbers(array)
    starts = np.concatenate([[0], allowed.sum(axis=1).cumsum()])
    return _compressed(array.shape, starts, allowed.nonzero()[1], array[allowed])


def numbers(array: NDArray[Any]) -> NDArray[Any]:
    """The array in a native type."""
    if array.dtype in _NATIVE and array.flags.aligned:
        return array
    if array.dtype == object:
        for value in array.flat:
            if not isinstance(value, Real | Decimal):
                raise ValueError(f"the cost {value!r} is no number; infinity forbids a pair")
        if all(isinstance(value, Integral) for value in array.flat):
            return whole(array, "costs")
    elif array.dtype.kind not in "fiub":
        raise ValueError(f"costs of the type {array.dtype} are no real numbers")
    elif array.dtype.kind != "f":
        return (
            whole(array, "costs")
            if array.max(initial=0).item() > LARGEST
            else array.astype(np.int64)
        )
    return array.astype(np.float64)


def _from_scipy(given: Any) -> Compressed:
    rows = given.tocsr()
    if len(rows.shape) != 2:
        raise ValueError(f"costs has the shape {rows.shape}; give it rows and columns")
    if not rows.has_canonical_format:
        rows = rows.copy()
        rows.sum_duplicates()
    return _compressed(rows.shape, rows.indptr, rows.indices[: rows.nnz], rows.data[: rows.nnz])


def _compressed(shape: Any, starts: Any, columns: Any, costs: Any) -> Compressed:
    costs = np.ascontiguousarray(numbers(costs))
    return Compressed(shape, starts.astype(np.uintp), columns.astype(np.uint32), costs)
