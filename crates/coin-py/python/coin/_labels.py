"""Labels that pandas objects carry, which must be followed or refused but never dropped."""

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
