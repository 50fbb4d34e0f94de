"""Keyword arguments as the options of the command."""

import difflib
import inspect
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypedDict

import numpy as np

from . import _tables
from ._errors import InputWarning
from ._labels import in_order, index_of, is_default, is_plain
from ._numbers import Number
from ._tables import Source, Table


class Bounds(TypedDict, total=False):
    """What every call takes."""

    timeout: float | None
    max_memory: int | str | None
    threads: int | None
    strict: bool


class PriceOptions(Bounds, total=False):
    """What costs a coin has, and where it may end."""

    cost: Number | Iterable[Number] | None
    round: int | None
    handling: Number | None
    shortage: Number | None
    excess: Number | None
    goal: str | None


class InstanceOptions(PriceOptions, total=False):
    """What describes an instance."""

    columns: Mapping[str, str | None] | None
    join: Table
    by: str | None
    sum: bool
    layout: str | None
    encoding: str | None
    decimal: str | None
    until_zero: bool
    case_count: bool
    shape: str | None
    links: Table
    matrix: Table
    distance: str | None
    cost_back: Number | Iterable[Number] | None
    one_way: bool
    two_way: bool
    no_relay: bool
    target: Number | Iterable[Number] | None


class SolveOptions(InstanceOptions, total=False):
    """What says how to solve one."""

    minimize: str | None
    per: str | None
    method: str | None
    fold: bool


_NO_SEATS = object()


class Job:
    """The tables and options of one call, in the form that the native layer takes."""

    def __init__(
        self, function: str, options: Mapping[str, Any], known: type, seats: Any = _NO_SEATS
    ) -> None:
        self.sources: dict[str, Source] = {}
        self.options: list[tuple[str, str]] = []
        self.threads: int | None = None
        self.is_strict = bool(options.get("strict"))
        self._rows = index_of(seats)
        self._names: list[Any] | None = None
        if seats is not _NO_SEATS:
            self._take_seats(seats, options)
        for name, value in options.items():
            if name not in known.__annotations__:
                near = difflib.get_close_matches(name, known.__annotations__, n=1)
                hint = f"; did you mean {near[0]!r}?" if near else ""
                raise TypeError(f"{function}() got an unexpected keyword argument {name!r}{hint}")
            if known.__annotations__[name] is bool:
                self.switch(name, value)
            else:
                self.set(name, value)

    def switch(self, name: str, is_on: Any) -> None:
        if not isinstance(is_on, bool | np.bool_ | None):
            raise ValueError(f"{name}= cannot be {is_on!r}; give True or False")
        if is_on:
            self.options.append((name, "true"))

    def set(self, name: str, value: Any) -> None:
        if value is None:
            return
        if name in _ROWS:
            self.sources[name] = _tables.table(value, name, _ROWS[name])
        elif name == "matrix":
            self.sources[name] = _tables.matrix(value, self._names)
        elif name == "columns":
            if not isinstance(value, Mapping):
                raise ValueError('columns= must be a dict, such as {"holding": "bikes"}')
            for role, header in value.items():
                self.options.append(("column", f"{role}={'' if header is None else header}"))
        elif name == "threads":
            if not isinstance(value, int | np.integer) or not 1 <= value <= 1024:
                raise ValueError(f"threads= cannot be {value!r}; give from 1 to 1024")
            self.threads = int(value)
        elif name in _SINGLE and np.ndim(value) > 0:
            raise ValueError(f"{name}= takes {_SINGLE[name]}")
        elif name == "target":
            self.options.append((name, text(self._for_each_seat(value), name)))
        else:
            value = in_order(value, None, f"{name}=", "its items") if name == "payoffs" else value
            self.options.append((name, text(value, name)))

    def _take_seats(self, seats: Any, options: Mapping[str, Any]) -> None:
        self.sources["seats"] = source = _tables.seats(seats)
        has_rows = source[0] == "grid" and 1 < source[2][0] < len(source[2][1])
        if has_rows and options.get("shape") != "grid":
            raise ValueError('seats has rows and columns; add shape="grid", or give a frame')
        roles = options.get("columns") if isinstance(options.get("columns"), Mapping) else None
        header = str((roles or {}).get("name", "name"))
        self._names = _tables.column_of(source, header)
        rows = self._rows
        if rows is None or self._names is not None or _tables.has_text(source):
            return
        is_referred_to = options.get("links") is not None or options.get("matrix") is not None
        is_free = rows.name not in (None, options.get("by"), *(roles or {}).values())
        if rows.nlevels == 1 and is_free and "name" not in (roles or {}):
            self.options.append(("column", f"name={rows.name}"))
            self._names = rows.tolist()
        elif is_plain(rows) and not is_default(rows) and is_referred_to:
            self.warn(
                "the index of seats does not count from 0, and seats are taken by position; "
                "name the index to use its labels, or reset it"
            )

    def _for_each_seat(self, values: Any) -> Any:
        """A Series goes by the index of the seats, or else by their names."""
        own = index_of(values)
        is_by_rows = own is None or (self._rows is not None and own.equals(self._rows))
        if not is_by_rows and self._names is not None and set(own) == set(self._names):
            return values.reindex(self._names)
        return in_order(values, self._rows, "target=", "the seats")

    def heed(self, remarks: tuple[Sequence[str], Sequence[str]]) -> list[str]:
        """Issues the warnings, and gives the notes."""
        for warning in remarks[1]:
            self.warn(warning)
        return list(remarks[0])

    def warn(self, warning: str) -> None:
        if self.is_strict:
            raise ValueError(f"{warning} (refused by strict=True)")
        warnings.warn(warning, InputWarning, stacklevel=_depth_of_caller())


_PRICE = "one number; for one a seat, give solve() a table with a column in that role"
#: The arguments that take no list, with what they do take.
_SINGLE = {"by": "one column; join several into one"} | dict.fromkeys(
    ("shortage", "excess", "handling"), _PRICE
)

#: The arguments that are tables, with the headers that bare rows get.
_ROWS: dict[str, tuple[str, ...]] = {
    "links": ("from", "to", "cost", "limit"),
    "moves": ("from", "to"),
    "join": (),
}


def text(value: Any, name: str) -> str:
    """A value, or a list of them, as it would be typed. A float prints as its shortest form."""
    if isinstance(value, str) or not isinstance(value, Iterable) or getattr(value, "ndim", 1) == 0:
        return str(value)
    if isinstance(value, Mapping | set | frozenset):
        raise ValueError(f"{name}= needs its values in order; give a list")
    return ",".join(map(str, value))


def _depth_of_caller() -> int:
    frame, depth, here = inspect.currentframe(), 0, os.path.dirname(__file__)
    while frame is not None and os.path.dirname(frame.f_code.co_filename) == here:
        frame, depth = frame.f_back, depth + 1
    return depth
