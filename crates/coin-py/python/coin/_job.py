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


class Job:
    """The tables and options of one call, in the form that the native layer takes."""

    def __init__(self, function: str, options: Mapping[str, Any], known: type) -> None:
        self.sources: dict[str, Source] = {}
        self.options: list[tuple[str, str]] = []
        self.threads: int | None = None
        self.is_strict = bool(options.get("strict"))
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
            self.sources[name] = _tables.matrix(value)
        elif name == "columns":
            if not isinstance(value, Mapping):
                raise ValueError('columns= must be a dict, such as {"holding": "bikes"}')
            for role, header in value.items():
                self.options.append(("column", f"{role}={'' if header is None else header}"))
        elif name == "threads":
            if not isinstance(value, int | np.integer) or not 1 <= value <= 1024:
                raise ValueError(f"threads= cannot be {value!r}; give from 1 to 1024")
            self.threads = int(value)
        else:
            self.options.append((name, text(value, name)))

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
