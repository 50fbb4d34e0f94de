"""Keyword arguments as the options of the command."""

import difflib
import inspect
import json
import math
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
    job: str | os.PathLike[str] | None
    supply: Table
    demand: Table
    join: Table | Sequence[Table]
    by: str | Sequence[str] | None
    where: str | Sequence[str] | Mapping[str, Any] | None
    unmatched: str | None
    alike: str | None
    hidden: str | None
    step: Number | None
    cover: Number | None
    maximize: bool
    matrix_rows: str | None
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
    fixed: Number | None
    fixed_rate: Number | None
    load: Number | None
    vehicles: int | None
    pack: Number | None
    min_shipment: Number | None
    max_lanes: int | None
    max_moved: Number | None
    place: str | None
    currency: str | None


class SolveOptions(InstanceOptions, total=False):
    """What says how to solve one."""

    minimize: str | None
    per: str | None
    method: str | None
    fold: bool
    effort: Number | None
    export: Any


_NO_SEATS = object()


class Job:
    """The tables and options of one call, in the form that the native layer takes."""

    def __init__(
        self, function: str, options: Mapping[str, Any], known: type, seats: Any = _NO_SEATS
    ) -> None:
        self.sources: dict[str, Source] = {}
        self.joins: list[Source] = []
        self.options: dict[str, Any] = {}
        self.file = options.get("job")
        self.is_strict = bool(options.get("strict"))
        self._rows = index_of(seats)
        self._names: list[Any] | None = None
        if seats is not _NO_SEATS and seats is not None:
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
        if is_on is not None:
            self.options[name] = bool(is_on)

    def set(self, name: str, value: Any) -> None:
        if value is None or name == "job":
            return
        if name == "join":
            self.joins = [_tables.table(each, name) for each in _several_tables(value)]
        elif name in _ROWS:
            self.sources[name] = _tables.table(value, name, _ROWS[name])
        elif name == "matrix":
            self.sources[name] = _tables.matrix(value, self._names)
        elif name == "columns":
            if not isinstance(value, Mapping):
                raise ValueError('columns= must be a dict, such as {"holding": "bikes"}')
            roles = {
                role: None if header is None else str(header) for role, header in value.items()
            }
            self.options.setdefault(name, {}).update(roles)
        elif name == "where" and isinstance(value, Mapping):
            self.options[name] = {str(header): str(cell) for header, cell in value.items()}
        elif name == "target":
            self.options[name] = _plain(self._for_each_seat(value), name)
        else:
            value = in_order(value, None, f"{name}=", "its items") if name == "payoffs" else value
            self.options[name] = _plain(value, name)

    def encoded(self) -> str:
        """The options, as the native layer reads them."""
        return json.dumps(self.options)

    def _take_seats(self, seats: Any, options: Mapping[str, Any]) -> None:
        if options.get("layout") == "assignment":
            self.sources["seats"] = _tables.matrix(seats, None, "seats")
            return
        self.sources["seats"] = source = _tables.seats(seats)
        has_rows = source[0] == "grid" and 1 < source[2][0] < len(source[2][1])
        if has_rows and options.get("shape") != "grid" and options.get("layout") is None:
            raise ValueError('seats has rows and columns; add shape="grid", or give a frame')
        roles = options.get("columns") if isinstance(options.get("columns"), Mapping) else None
        header = str((roles or {}).get("name", "name"))
        self._names = _tables.column_of(source, header)
        rows = self._rows
        if rows is None or self._names is not None or _tables.has_text(source):
            return
        is_referred_to = options.get("links") is not None or options.get("matrix") is not None
        by = options.get("by")
        keys = by if isinstance(by, list | tuple) else [by]
        is_free = rows.name not in (None, *keys, *(roles or {}).values())
        if "name" in (roles or {}):
            return
        if rows.nlevels == 1 and is_free:
            self.options["columns"] = {"name": str(rows.name)}
            self._names = rows.tolist()
        elif is_plain(rows) and not is_default(rows) and is_referred_to:
            raise ValueError(
                "the index of seats does not count from 0, so links could mean its labels or "
                'positions; name the index to use its labels, or add columns={"name": None}'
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


#: The arguments that are tables, with the headers that bare rows get.
_ROWS: dict[str, tuple[str, ...]] = {
    "links": ("from", "to", "cost", "limit"),
    "moves": ("from", "to"),
    "supply": (),
    "demand": (),
}


def _several_tables(given: Any) -> Sequence[Table]:
    """One table, or a list of them. A list of dicts of single values is one table."""
    if not isinstance(given, list | tuple):
        return [given]
    is_row = bool(given) and isinstance(given[0], Mapping)
    return [given] if is_row and not any(map(np.ndim, given[0].values())) else given


def _plain(value: Any, name: str) -> Any:
    """A value that JSON holds exactly. Any number but a usual int or float goes as its digits."""
    if type(value) is int and abs(value) < 2**63 or type(value) is float and math.isfinite(value):
        return value
    if isinstance(value, str) or not isinstance(value, Iterable) or getattr(value, "ndim", 1) == 0:
        return str(value)
    if isinstance(value, Mapping | set | frozenset):
        raise ValueError(f"{name}= needs its values in order; give a list")
    return [_plain(item, name) for item in value]


def _depth_of_caller() -> int:
    frame, depth, here = inspect.currentframe(), 0, os.path.dirname(__file__)
    while frame is not None and os.path.dirname(frame.f_code.co_filename) == here:
        frame, depth = frame.f_back, depth + 1
    return depth
