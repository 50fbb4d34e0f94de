"""The result of `solve` and `transport`."""

import os
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from . import _native
from ._numbers import Exact, exact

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


class Plan:
    """A cheapest plan, checked against its proof. With `by=`, the plans of all the cases.

    Its tables are dicts of columns, which pandas and polars take as they are. In them a seat is
    its name or else its position from 0, and a link is its position from 0. Saved files and
    messages count from 1, as the command does. In a notebook, a plan shows as its report.

    Attributes:
        notes: What was guessed or left unused in reading.

    >>> import coin
    >>> plan = coin.solve([6, 0, 0], shape="line", cost=[0.5, 2])
    >>> plan.transfers
    {'from': [0, 1], 'to': [1, 2], 'amount': [4, 2], 'link': [0, 1]}
    >>> print(plan)
    Plan: cost 6, with 4 coins moved in 2 shipments
    Read 3 seats on a line, from a list.
    """

    __module__ = "coin"

    def __init__(
        self,
        plans: _native.Plans,
        words: tuple[str | None, str | None],
        label: Callable[[list[str]], list[Any]],
        notes: Sequence[str] = (),
    ) -> None:
        self._plans, self._words, self._label = plans, words, label
        self.notes = list(notes)

    @cached_property
    def cost(self) -> Exact:
        """The least cost, with any prices on shortage and excess; with `by=`, the total."""
        return exact(self._plans.cost())

    @property
    def objective(self) -> Exact:
        """The least value of what `minimize=` names, which by default is the cost."""
        values = self._plans.objective()[1]
        return sum(values) if values else self.cost

    @property
    def moving_cost(self) -> Exact:
        """What the transfers cost."""
        return exact(self._totals[0][0])

    @property
    def penalty(self) -> Exact:
        """What shortage and excess cost."""
        return exact(self._totals[0][1])

    @cached_property
    def final(self) -> Any:
        """A list of what each seat ends with; with `by=`, a dict of such lists."""
        finals = self._plans.finals()
        return dict(zip(self.cases, finals, strict=True)) if self._has_cases else finals[0]

    @cached_property
    def transfers(self) -> dict[str, list[Any]]:
        """The columns `from`, `to`, `amount` and `link`, in an order that can be carried out."""
        table = self._plans.transfers(False)
        return self._moves(table) | {"link": table["link"]} | self._rounds(table)

    @cached_property
    def shipments(self) -> dict[str, list[Any]]:
        """The transfers with the columns `from`, `to`, `amount`, `unit_cost` and `cost`."""
        table = self._plans.transfers(True)
        costs = {key: list(map(exact, table[key])) for key in ("unit_cost", "cost")}
        return self._moves(table) | costs | self._rounds(table)

    @cached_property
    def seats(self) -> dict[str, list[Any]]:
        """The columns `name`, `before`, `after`, `sent`, `received`, `short` and `over`."""
        table = self._plans.seats()
        numbers = {key: table[key] for key in _SEAT_COLUMNS}
        return self._case_column(table) | {"name": self._named(table["seat"])} | numbers

    @cached_property
    def cases(self) -> "dict[Any, Plan]":
        """With `by=`, the plan of each case that has a solution; else empty."""
        solved = [index for index, (_, reason) in enumerate(self._outcomes) if reason is None]
        return {
            self._keys[index]: Plan(self._plans.only(index), self._words, self._label)
            for index in (solved if self._has_cases else [])
        }

    @cached_property
    def unsolved(self) -> dict[Any, str]:
        """With `by=`, the reason for each case that has no solution. The totals leave them out."""
        outcomes = zip(self._keys, self._outcomes, strict=True)
        return {key: reason for key, (_, reason) in outcomes if reason is not None}

    def explain(self) -> str:
        """Why nothing is cheaper, and what one more coin at each seat would be worth."""
        return self._plans.render("explanation", self._words)

    def to_json(self) -> str:
        """The plan and its proof, as `coin solve --format json` writes them."""
        return self._plans.render("json", self._words)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a file, whole or not at all, in the form that its ending names.

        `.html` and `.xlsx` are the report, and `.svg` is the picture. `.json` and `.csv` are the
        plan, as `coin verify` takes it.
        """
        form = _ENDINGS.get(os.path.splitext(path)[1].lower().lstrip("."))
        if form is None:
            raise ValueError(f"{os.fspath(path)} must end in .html, .xlsx, .svg, .json or .csv")
        self._plans.save(path, form, self._words)

    def __repr__(self) -> str:
        unit = self._words[0] or "coins"
        moved, shipments, short, over = self._totals[1]
        cases = f" of {_count(len(self.cases), 'case')}" if self._has_cases else ""
        parts = [f"with {moved} {unit} moved in {_count(shipments, 'shipment')}"]
        parts += [f"{total} {word}" for total, word in ((short, "short"), (over, "over")) if total]
        name = self._plans.objective()[0]
        least = "" if name == "cost" else f"{name} {self.objective}, "
        lines = [f"Plan{cases}: {least}cost {self.cost}, {', '.join(parts)}"]
        if self.unsolved:
            lines.append(f"No solution for {_count(len(self.unsolved), 'case')}; see .unsolved.")
        if (origin := self._plans.origin()) is not None:
            lines.append(f"Read {origin[0]}.")
        return "\n".join(lines + [f"Note: {note}" for note in self.notes[:_MOST_NOTES]])

    def __reduce__(self) -> str:
        raise TypeError("a plan cannot be pickled; pass on its cost, its tables or to_json()")

    def _repr_html_(self) -> str:
        return self._plans.render("embedded", self._words)

    @cached_property
    def _totals(self) -> tuple[list[str], list[int]]:
        return self._plans.totals()

    @cached_property
    def _outcomes(self) -> list[tuple[str | None, str | None]]:
        return self._plans.cases()

    @property
    def _has_cases(self) -> bool:
        return self._plans.by is not None or len(self._outcomes) != 1

    @cached_property
    def _keys(self) -> list[Any]:
        values = [value for value, _ in self._outcomes if value is not None]
        return self._label(values) if values else list(range(len(self._outcomes)))

    @cached_property
    def _names(self) -> list[Any] | None:
        names = self._plans.names()
        return None if names is None else self._label(names)

    def _named(self, seats: list[int]) -> list[Any]:
        return seats if self._names is None else list(map(self._names.__getitem__, seats))

    def _case_column(self, table: dict[str, list[Any]]) -> dict[str, list[Any]]:
        if not self._has_cases:
            return {}
        return {self._plans.by or "case": list(map(self._keys.__getitem__, table["case"]))}

    def _rounds(self, table: dict[str, list[Any]]) -> dict[str, list[Any]]:
        return {"round": table["round"]} if self._plans.objective()[0] == "rounds" else {}

    def _moves(self, table: dict[str, list[Any]]) -> dict[str, list[Any]]:
        ends = {"from": self._named(table["sender"]), "to": self._named(table["receiver"])}
        return self._case_column(table) | ends | {"amount": table["amount"]}


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
