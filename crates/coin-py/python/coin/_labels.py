"""Labels that pandas objects carry, which must be followed or refused but never dropped."""

from collections.abc import Sized
from typing import Any

import numpy as np


def is_pandas(given: Any) -> bool:
    return hasattr(given, "isna") and hasattr(given, "ndim")


def is_plain(index: Any) -> bool:
    """Whether an index only numbers the rows, perhaps with gaps or out of order."""
    return index.nlevels == 1 and index.name is None and index.dtype.kind in "iu"


def is_default(index: Any) -> bool:
    """Whether an index counts the rows from 0."""
    return is_plain(index) and bool((np.asarray(index) == np.arange(len(index))).all())


def index_of(given: Any) -> Any:
    """The index of a Series or a frame, or else None."""
    return given.index if is_pandas(given) and hasattr(given, "axes") else None


def aligned(given: Any, axis: int, labels: Any, name: str, other: str) -> Any:
    """`given` with its rows or columns in the order of `labels`, where both have labels."""
    if index_of(given) is None or labels is None or axis >= given.ndim:
        return given
    own = given.axes[axis]
    if own.equals(labels):
        return given
    if own.is_unique and len(own) == len(labels) and set(own) == set(labels):
        return given.reindex(labels, axis=axis)
    if is_default(own) or is_default(labels):
        return given
    raise ValueError(
        f"{name} and {other} have different labels; make them alike, or give .to_numpy() to match "
        "them by position"
    )


def by_label(columns: dict[str, Any], name: str) -> tuple[dict[str, Any], Any]:
    """The columns with every Series in one order, and its labels unless a column has them."""
    indexes = {header: index_of(column) for header, column in columns.items()}
    series = {header: index for header, index in indexes.items() if index is not None}
    if not series:
        return columns, None
    first = next((it for it in series if not is_default(series[it])), next(iter(series)))
    labels = series[first]
    # A column of names that lists the labels says which row each belongs to.
    unlabelled = [it for it in columns if it not in series or is_default(series[it])]
    lists = [header for header in unlabelled if _are_labels(columns[header], labels)]
    listed = next((it for it in lists if it in ("name", labels.name)), None)
    if listed is not None:
        labels = columns[first].reindex(list(columns[listed])).index
    elif labels.dtype.kind != "i" and any(list(columns[it]) != list(labels) for it in lists):
        raise ValueError(
            f"{name}[{lists[0]!r}] has the labels of {name}[{first!r}] in another order; make it a "
            "Series with those labels, or give .to_numpy() to match by position"
        )
    ordered = {
        header: aligned(column, 0, labels, f"{name}[{header!r}]", f"{name}[{first!r}]")
        for header, column in columns.items()
    }
    were_moved = any(ordered[header] is not columns[header] for header in series)
    by_position = (index_of(it) is None or not it.index.equals(labels) for it in ordered.values())
    if were_moved and listed is None and any(by_position):
        raise ValueError(
            f"the Series in {name} have their labels in different orders, so its other columns "
            "could follow either; put them in one order, or give every column those labels"
        )
    return ordered, labels if listed is None else None


def _are_labels(column: Any, labels: Any) -> bool:
    if is_plain(labels) or labels.nlevels > 1 or not labels.is_unique:
        return False
    is_list = isinstance(column, Sized) and len(column) == len(labels)
    return is_list and bool(labels.isin(list(column)).all())


def in_order(given: Any, labels: Any, name: str, other: str) -> Any:
    """A Series in the order of `labels`. Labels of its own that match nothing are refused."""
    own = index_of(given)
    if own is None or (labels is not None and own.equals(labels)):
        return given
    if labels is not None and own.is_unique and set(own) == set(labels):
        return given.reindex(labels)
    if is_default(own):
        return given
    raise ValueError(
        f"the labels of {name} are not those of {other}; give .to_numpy() to match by position"
    )
