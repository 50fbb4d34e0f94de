"""Exact numbers, on their way in and out."""

from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np

# NumPy would import it on first use, and a fork during that import would hang the child.
import numpy.ma  # noqa: F401
from numpy.typing import NDArray

Exact: TypeAlias = int | Decimal
Number: TypeAlias = int | float | Decimal | Fraction | str | np.number[Any]

LARGEST = 2**63 - 1
_SCALING = "; amounts are whole, so scale them all, such as by 1000, and round them"


def exact(text: str) -> Exact:
    """The number that the libraries printed: an `int` if it is whole."""
    return Decimal(text) if "." in text else int(text)


def scaled(units: int, places: int) -> Exact:
    """`units` times 10 to the minus `places`, whatever the precision of the decimal context."""
    while places > 0 and units % 10 == 0:
        units, places = units // 10, places - 1
    return Decimal(f"{units}e-{places}") if places else units


def whole(values: Any, name: str, fix: str = _SCALING) -> NDArray[np.int64]:
    """The values as a contiguous int64 array of the same shape, if each is a whole number."""
    array = amounts(values, name)
    if array.dtype != np.int64:
        for index, value in np.ndenumerate(array):
            if value != int(value):
                place = _place(name, index)
                raise ValueError(f"{place} is {value}, which is not a whole number{fix}")
    return np.asarray(array, dtype=np.int64, order="C")


def amounts(values: Any, name: str) -> NDArray[Any]:
    """The values as an array of finite numbers, which is of int64 if all are whole."""
    if np.ma.is_masked(values):
        raise ValueError(f"{name} has masked values; fill them in")
    array = as_array(values, name)
    if array.ndim == 0:
        kind = type(values).__name__
        raise ValueError(f"{name} cannot be of the type {kind}; give a list or an array")
    flat = array.reshape(-1)
    if array.dtype.kind == "f":
        suspects = np.flatnonzero(~(np.abs(flat) < np.float64(2**63)))
    elif array.dtype == np.uint64:
        suspects = np.flatnonzero(flat > np.uint64(LARGEST))
    else:
        suspects = np.arange(0 if array.dtype.kind in "iu" else flat.size)
    for index in suspects:
        _check_number(flat[index], name, np.unravel_index(index, array.shape))
    integers = np.asarray(array, dtype=np.int64, order="C")
    return integers if array.dtype.kind in "iu" or (integers == array).all() else array


def as_array(values: Any, name: str) -> NDArray[Any]:
    """The values as an array, in which no integer has become a float that differs from it.

    A masked value becomes NaN or None.
    """
    if np.ma.is_masked(values):
        is_float = values.dtype.kind == "f"
        return np.asarray(values.filled(np.nan) if is_float else values.tolist())
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"the rows of {name} differ in length; make them alike") from None
    is_plain = isinstance(values, list | tuple) and array.dtype.kind == "f"
    if is_plain and (np.abs(array[np.isfinite(array)]) >= 2.0**53).any():
        return np.array(values, dtype=object)
    return array


def vector(values: Any, name: str, fix: str = _SCALING) -> NDArray[np.int64]:
    """As `whole`, for values that must have one dimension."""
    array = whole(values, name, fix)
    if array.ndim != 1:
        raise ValueError(f"{name} has the shape {array.shape}; give it one dimension")
    return array


def _place(name: str, index: tuple[Any, ...]) -> str:
    return f"{name}[{', '.join(map(str, index))}]"


def _check_number(value: Any, name: str, index: tuple[Any, ...]) -> None:
    is_number = isinstance(value, int | float | Decimal | Fraction | np.integer | np.floating)
    if not is_number or isinstance(value, bool) or value != value:
        fault = "not a number; correct it"
    elif abs(value) == float("inf") or abs(int(value)) > LARGEST:
        fault = "too large for 64 bits; use a larger unit"
    else:
        return
    raise ValueError(f"{_place(name, index)} is {value}, which is {fault}")
