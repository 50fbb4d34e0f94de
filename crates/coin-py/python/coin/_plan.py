"""The result of `solve` and `transport`."""

import os
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import cached_property
from typing import Any

from . import _native
from ._errors import NoSolution
from ._numbers import LARGEST, Exact, exact, scaled

Table = dict[str, list[Any]]
Labeller = Callable[[list[str]], list[Any]]

_ENDINGS = {
    "html": "html",
    "htm": "html",
    "xlsx": "xlsx",
    "json": "json",
    "csv": "csv",
    "svg": "svg",
}
_SEAT_COLUMNS = ("before", "after", "sent", "received", "short", "over")
_MOST_NOTES = 3
_PICKLED = ("final", "transfers", "shipments", "seats", "lanes", "cases", "unsolved", "_sums")


class Plan:
    """A plan that has passed the verifier. With `by=`, the plans of all the cases.

    Its tables are dicts of columns, which pandas, polars and pyarrow take as they are. In them a
    seat is its name or else its position from 0, and a link is its position from 0. Saved files and
    messages count from 1, as the command does. In a notebook, a plan shows as its report.

    A pickled plan keeps its figures, its tables and its JSON, but can draw and explain nothing.

    Attributes:
        notes: What was inferred or left unused in reading.

    >>> import coin
    >>> plan = coin.solve([6, 0, 0], shape="line", cost=[0.5, 2])
    >>> plan.transfers
    {'from': [0, 1], 'to': [1, 2], 'amount': [4, 2], 'link': [0, 1]}
    >>> print(plan)
    Plan: cost 6, with 4 coins moved in 2 shipments
    Read 3 seats on a line, from a list.
    """

    __module__ = "coin"

    def __init__(self, plans: _native.Plans, label: Labeller, notes: Sequence[str] = ()) -> None:
        self._solved: _native.Plans | None = plans
        self._outline, self._label = plans.outline(), label
        self._json: str | None = None
        self.notes = list(notes)

    @property
    def cost(self) -> Exact:
        """The cost, with any vehicles and prices on shortage and excess; with `by=`, the total.

        Like the other totals, it raises `NoSolution` if any case has none.
        """
        return self._total(self._outline["cost"])

    @property
    def status(self) -> str:
        """Whether the plan is proved cheapest, "optimal", or only "feasible"."""
        return str(self._outline["status"])

    @property
    def bound(self) -> Exact | None:
        """No plan costs less. A case that shares its lanes has no bound of its own."""
        bound = self._outline["bound"]
        return None if bound is None else self._total(bound)

    @property
    def objective(self) -> Exact:
        """The least value of what `minimize=` names, which by default is the cost."""
        return self._total(self._outline["objective"] or self._outline["cost"])

    @property
    def moving_cost(self) -> Exact:
        """What the transfers cost."""
        return self._total(self._sums["moving_cost"])

    @property
    def vehicle_cost(self) -> Exact:
        """What the vehicles cost. They belong to the whole plan, and to none of its cases."""
        return self._total(self._sums["vehicle_cost"])

    @property
    def penalty(self) -> Exact:
        """What shortage and excess cost."""
        return self._total(self._sums["penalty"])

    @cached_property
    def final(self) -> Any:
        """A list of what each seat ends with; with `by=`, a dict of such lists."""
        finals = [self._amounts(final) for final in self._plans.finals()]
        if not self._has_cases:
            return finals[0]
        return {
            self._keys[index]: final for index, final in zip(self._indices, finals, strict=True)
        }

    @cached_property
    def transfers(self) -> Table:
        """The columns `from`, `to`, `amount` and `link`, in an order that can be carried out."""
        table = self._plans.transfers(False)
        return self._moves(table) | {"link": table["link"]} | self._rounds(table)

    @cached_property
    def shipments(self) -> Table:
        """The transfers with the columns `from`, `to`, `amount`, `unit_cost` and `cost`."""
        table = self._plans.transfers(True)
        costs = {key: _column(table[key]) for key in ("unit_cost", "cost")}
        return self._moves(table) | costs | self._rounds(table)

    @cached_property
    def seats(self) -> Table:
        """The columns `name`, `before`, `after`, `sent`, `received`, `short` and `over`."""
        table = self._plans.seats()
        numbers = {key: self._amounts(table[key]) for key in _SEAT_COLUMNS}
        return self._key_columns(table) | {"name": self._named(table["seat"])} | numbers

    @cached_property
    def lanes(self) -> Table:
        """With rules on lanes, those in use: `from`, `to`, `link`, `vehicles`, `weight`, `cost`."""
        table = self._plans.lanes()
        numbers = {key: _column(table[key]) for key in ("vehicles", "weight", "cost")}
        owners = self._key_columns(table) if table["case"] else {}
        return owners | self._ends(table) | {"link": table["link"]} | numbers

    @cached_property
    def cases(self) -> "dict[Any, Plan]":
        """With `by=`, the plan of each case that has a solution; else empty.

        With several columns in `by=`, a key is a tuple.
        """
        indices = self._indices if self._has_cases else []
        return {self._keys[index]: Plan(self._plans.only(index), self._label) for index in indices}

    @cached_property
    def unsolved(self) -> dict[Any, str]:
        """With `by=`, the reason for each case that has no solution."""
        outcomes = enumerate(self._outline["cases"])
        return {self._keys[index]: reason for index, (_, reason) in outcomes if reason is not None}

    def explain(self) -> str:
        """Why nothing is cheaper, and what one more coin at each seat would be worth."""
        return self._plans.render("explanation")

    def to_json(self) -> str:
        """The plan and its proof, as `coin solve --format json` writes them."""
        return self._plans.render("json") if self._json is None else self._json

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a file, whole or not at all, in the form that its ending names.

        `.html` and `.xlsx` are the report, and `.svg` is the picture. `.json` and `.csv` are the
        plan, as `coin verify` takes it.
        """
        form = _ENDINGS.get(os.path.splitext(path)[1].lower().lstrip("."))
        if form is None:
            raise ValueError(f"{os.fspath(path)} must end in .html, .xlsx, .svg, .json or .csv")
        self._plans.save(path, form)

    def __repr__(self) -> str:
        outline, sums = self._outline, self._sums
        cases = f" of {_count(len(self._indices), 'case')}" if self._has_cases else ""
        unit = outline["unit"][sums["moved"] != "1"]
        parts = [f"{outline['minimize']} {outline['objective']}"] if outline["objective"] else []
        parts += [f"cost {outline['cost']}", *filter(None, [outline["gap"]])]
        parts += [f"with {sums['moved']} {unit} moved in {_count(sums['shipments'], 'shipment')}"]
        parts += [f"{sums[word]} {word}" for word in ("short", "over") if sums[word] != "0"]
        lines = [f"Plan{cases}: {', '.join(parts)}"]
        if self.unsolved:
            lines.append(f"No solution for {_count(len(self.unsolved), 'case')}; see .unsolved.")
        if outline["origin"] is not None:
            lines.append(f"Read {outline['origin']}.")
        return "\n".join(lines + [f"Note: {note}" for note in self.notes[:_MOST_NOTES]])

    def __getstate__(self) -> dict[str, Any]:
        state = {name: getattr(self, name) for name in (*_PICKLED, "_outline", "notes")}
        has_json = self._outline["bound"] is not None
        return state | {"_solved": None, "_json": self.to_json() if has_json else None}

    def _repr_html_(self) -> str | None:
        is_whole = self._solved is not None and self._outline["bound"] is not None
        return self._plans.render("embedded") if is_whole else None

    @property
    def _plans(self) -> _native.Plans:
        if self._solved is None:
            raise ValueError("a pickled plan has only figures and tables; do this before pickling")
        return self._solved

    @cached_property
    def _sums(self) -> dict[str, str]:
        return self._plans.sums()

    def _total(self, text: str) -> Exact:
        for key, reason in self.unsolved.items():
            raise NoSolution(f"case {key}: {reason}. The plan's cases has those with a solution")
        return exact(text)

    @property
    def _has_cases(self) -> bool:
        return bool(self._outline["by"]) or len(self._outline["cases"]) != 1

    @property
    def _indices(self) -> list[int]:
        """The positions of the cases that have a solution."""
        return [index for index, case in enumerate(self._outline["cases"]) if case[1] is None]

    @cached_property
    def _keys(self) -> list[Any]:
        return case_keys([key for key, _ in self._outline["cases"]], self._label)

    @cached_property
    def _names(self) -> list[Any] | None:
        names = self._plans.names()
        return None if names is None else self._label(names)

    def _named(self, seats: list[int]) -> list[Any]:
        return seats if self._names is None else list(map(self._names.__getitem__, seats))

    def _amounts(self, steps: list[int]) -> list[Any]:
        """Amounts are all `int` or all `Decimal`, as the step is."""
        whole, _, fraction = self._outline["step"].partition(".")
        units, places = int(whole + fraction), len(fraction)
        if places:
            return [Decimal(scaled(count * units, places)) for count in steps]
        return steps if units == 1 else [count * units for count in steps]

    def _key_columns(self, table: Table) -> Table:
        if not self._has_cases:
            return {}
        by, keys = self._outline["by"] or ["case"], [self._keys[case] for case in table["case"]]
        if len(by) == 1:
            return {by[0]: keys}
        return {header: [key[column] for key in keys] for column, header in enumerate(by)}

    def _rounds(self, table: Table) -> Table:
        return {"round": table["round"]} if self._outline["minimize"] == "rounds" else {}

    def _ends(self, table: Table) -> Table:
        return {"from": self._named(table["sender"]), "to": self._named(table["receiver"])}

    def _moves(self, table: Table) -> Table:
        amounts = {"amount": self._amounts(table["amount"])}
        return self._key_columns(table) | self._ends(table) | amounts


def case_keys(keys: list[list[str]], label: Labeller) -> list[Any]:
    """Each case's value as the table had it, a tuple of several, or else its position."""
    columns = [label(list(values)) for values in zip(*keys, strict=True)]
    if not columns:
        return list(range(len(keys)))
    return columns[0] if len(columns) == 1 else list(zip(*columns, strict=True))


def _column(texts: list[str]) -> list[Any]:
    """Exact numbers of one type: `int` if all are whole and fit in 64 bits, and else `Decimal`."""
    numbers = list(map(exact, texts))
    is_whole = all(isinstance(number, int) and abs(number) <= LARGEST for number in numbers)
    return numbers if is_whole else list(map(Decimal, numbers))


def _count(number: int | str, noun: str) -> str:
    return f"{number} {noun}{'' if str(number) == '1' else 's'}"
