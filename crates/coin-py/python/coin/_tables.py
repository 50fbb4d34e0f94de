"""Frames, dicts, arrays and paths as the typed columns that the readers take.

None of pandas, polars, pyarrow and shapely is imported: a frame is known by what it offers.
"""

import os
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np

from ._geometry import with_coordinates
from ._labels import by_label, is_default, is_pandas, is_plain
from ._numbers import LARGEST, amounts, as_array

#: A pandas, polars or pyarrow table, a dict of columns, a list of dicts, or the path of a file.
Table: TypeAlias = Any
#: A kind, the name of the argument, and what that kind needs.
Source: TypeAlias = tuple[str, str, Any]
Columns: TypeAlias = list[tuple[str, Any]]

_MISSING_TYPES = {"NAType", "NaTType", "MaskedConstant"}


def table(given: Table, name: str, headers: tuple[str, ...] = ()) -> Source:
    """A table. If it has usual `headers`, bare rows will do."""
    if isinstance(given, str | os.PathLike):
        return ("path", name, given)
    columns = _columns(given, name)
    if columns is None and headers:
        rows = [row if isinstance(row, list | tuple | np.ndarray) else () for row in _list(given)]
        widths = {len(row) for row in rows}
        if len(widths) == 1 and 2 <= min(widths) <= len(headers):
            columns = list(zip(headers, map(cells, zip(*rows, strict=True)), strict=False))
    if columns is None:
        rows_too = f", rows of ({', '.join(headers)})" if headers else ""
        raise ValueError(f"{name} must be a frame, a dict of columns{rows_too} or a path")
    return ("columns", name, columns)


def seats(given: Any, name: str = "seats") -> Source:
    """A table, or bare holdings."""
    if is_pandas(given) and given.ndim == 1 and given.index.nlevels > 1:
        return table(given.to_frame("holding"), name)
    if isinstance(given, Mapping) and given and all(map(np.isscalar, given.values())):
        given = {"name": list(given), "holding": list(given.values())}
    if is_pandas(given) and given.ndim == 1 and not is_plain(given.index):
        return ("columns", name, [("name", cells(given.index)), ("holding", cells(given))])
    if _is_table(given):
        return table(given, name)
    holdings = amounts(given, name)
    if holdings.size == 0 or holdings.ndim not in (1, 2):
        raise ValueError(f"{name} must be a table, or one or more holdings in a list or an array")
    width = holdings.shape[1] if holdings.ndim == 2 else 1
    return ("grid", name, (width, cells(holdings.reshape(-1))))


def column_of(source: Source, header: str) -> list[Any] | None:
    """The cells under a header, if the source is a table in memory that has it."""
    column = dict(source[2]).get(header) if source[0] == "columns" else None
    return column.tolist() if isinstance(column, np.ndarray) else column


def has_text(source: Source) -> bool:
    """Whether a table in memory has a column that is not all numbers."""
    columns = source[2] if source[0] == "columns" else []
    return any(isinstance(cell, str) for _, column in columns for cell in column[:1])


def matrix(given: Any, names: list[Any] | None, name: str = "matrix") -> Source:
    """A table that is labelled by name, or bare rows of numbers, for seats with these `names`."""
    is_bare = is_pandas(given) and given.ndim == 2 and all(map(is_default, given.axes))
    # These are the names that polars gives to the columns of an array.
    headers = given.columns if hasattr(given, "get_columns") else []
    if headers and headers == [f"column_{index}" for index in range(len(headers))]:
        given = given.to_numpy()
    is_by_number = is_bare and names is not None and set(names) == set(range(len(given)))
    if _is_table(given) and (is_by_number or not is_bare):
        if is_pandas(given) and (is_by_number or not is_default(given.index)):
            return ("columns", name, [("", cells(given.index)), *_own_columns(given)])
        return table(given, name)
    shape, values = grid(given, name)
    return ("grid", name, (shape[1], values))


def grid(given: Any, name: str) -> tuple[tuple[int, ...], Any]:
    """The shape of a 2-D array, and its cells row by row."""
    array = as_array(given, name)
    if array.ndim != 2:
        raise ValueError(f"{name} has the shape {array.shape}; give it rows and columns")
    return array.shape, cells(array.reshape(-1))


def cells(column: Any) -> Any:
    """A contiguous array of int64, float64 or float32; or a list, with None for what is missing."""
    if hasattr(column, "to_pylist"):
        is_number = str(column.type).startswith(("int", "uint")) and not column.null_count
        if not is_number and str(column.type) not in ("halffloat", "float", "double"):
            return column.to_pylist()
    elif hasattr(column, "null_count"):
        if not (column.dtype.is_float() or column.dtype.is_integer() and not column.null_count()):
            return column.to_list()
    elif is_pandas(column) and column.dtype.kind == "f":
        column = column.to_numpy(getattr(column.dtype, "numpy_dtype", None), na_value=np.nan)
    elif is_pandas(column) and not (
        isinstance(column.dtype, np.dtype) and column.dtype.kind in "iu"
    ):
        values, missing = column.tolist(), np.asarray(column.isna())
        for index in np.flatnonzero(missing):
            values[index] = None
        return values
    elif isinstance(column, list | tuple | range):
        return [None if type(value).__name__ in _MISSING_TYPES else value for value in column]
    array = as_array(column, "a column")
    if array.ndim != 1:
        raise ValueError(
            f"a column must be a list or an array of one dimension, not {column!r:.60}"
        )
    if array.dtype.kind == "f":
        is_single = array.dtype.itemsize <= 4
        return np.ascontiguousarray(array, dtype=np.float32 if is_single else np.float64)
    if array.dtype.kind == "i" or array.dtype.kind == "u" and array.max(initial=0) <= LARGEST:
        return np.ascontiguousarray(array, dtype=np.int64)
    return cells(list(array) if array.dtype.kind in "mM" else array.tolist())


def labels(texts: list[str], source: Source) -> list[Any]:
    """Names as the table had them, if they are the values of a column of numbers or dates."""
    columns = source[2] if source[0] == "columns" else []
    for _, column in columns if texts and texts[0].lstrip("-")[:1].isdecimal() else []:
        values = column.tolist() if isinstance(column, np.ndarray) else column
        distinct = {value for value in values if type(value).__hash__ is not None}
        originals = {_printed(value): value for value in distinct}
        if originals.keys() == set(texts):
            return [originals[text] for text in texts]
    return texts


def _printed(value: Any) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _columns(given: Any, name: str) -> Columns | None:
    if is_pandas(given) and given.ndim == 2:
        return _index_columns(given.index, given.columns) + _own_columns(given)
    if hasattr(given, "get_columns"):
        return [(series.name, cells(series)) for series in given.get_columns()]
    if hasattr(given, "column_names"):
        return list(zip(given.column_names, map(cells, given.columns), strict=True))
    if isinstance(given, Mapping):
        columns, index = by_label(dict(given), name)
        return ([] if index is None else _index_columns(index, columns)) + _own_columns(columns)
    if _is_records(given):
        if not all(isinstance(row, Mapping) for row in given):
            raise ValueError(f"{name} mixes dicts with other rows; make each row a dict")
        headers = dict.fromkeys(header for row in given for header in row)
        return _own_columns({header: [row.get(header) for row in given] for header in headers})
    return None


def _index_columns(index: Any, headers: Any) -> Columns:
    """The levels of an index that have names, or else any labels as the names of the rows."""
    levels = [(header, level) for level, header in enumerate(index.names) if header is not None]
    if not levels and not is_plain(index) and "name" not in headers:
        return [("name", cells(index))]
    kept = [(str(header), cells(index.get_level_values(level))) for header, level in levels]
    return [(header, values) for header, values in kept if header not in headers]


def _own_columns(frame: Any) -> Columns:
    columns = [(str(header), cells(column)) for header, column in frame.items()]
    return with_coordinates(columns, frame)


def _is_table(given: Any) -> bool:
    is_frame = is_pandas(given) and given.ndim == 2
    is_frame = is_frame or hasattr(given, "get_columns") or hasattr(given, "column_names")
    return is_frame or isinstance(given, str | os.PathLike | Mapping) or _is_records(given)


def _is_records(given: Any) -> bool:
    return isinstance(given, list | tuple) and len(given) > 0 and isinstance(given[0], Mapping)


def _list(given: Any) -> Any:
    is_array = isinstance(given, np.ndarray) and given.ndim == 2
    return given if is_array or isinstance(given, list | tuple) else ()
