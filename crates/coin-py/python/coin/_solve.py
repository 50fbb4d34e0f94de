"""Rebalancing seats."""

from functools import partial
from typing import TYPE_CHECKING, Any

from . import _native, _tables
from ._errors import NoSolution
from ._job import Job, SolveOptions
from ._plan import Plan

if TYPE_CHECKING:
    from typing_extensions import Unpack


def solve(
    seats: Any = None,
    *,
    unit: str | None = None,
    title: str | None = None,
    **options: "Unpack[SolveOptions]",
) -> Plan:
    """Finds the least cost, a plan that can be carried out in order, and a proof.

    The keyword arguments are the options of `coin solve`, with underscores. A table is a pandas or
    polars frame, a dict of columns, a list of dicts, or the path of a CSV, JSON or workbook file.

    Args:
        seats: What each seat holds, as a list or an array; or a table with a row for each seat.
        columns: Gives columns their roles, such as `{"holding": "bikes", "share": "docks"}`.
        distance: "geo", "euclid", "manhattan" or "squared", from the seats' coordinates.
        matrix: A cost for each pair of seats: a table labelled by name, or a square array.
        links: A table with `from`, `to`, and optionally `cost`, `cost_back` and `limit`.
        shape: "ring" (the default), "line", "grid" or "complete".
        cost: The cost of each link or of all; with a distance or a matrix, of one unit of it.
        target: What each seat must end with, or one value for all. By default, an equal split.
        goal: "exact" (the default), "near", "at-least" or "best-effort".
        shortage, excess: The price of each coin that a seat ends short, or over.
        by: Solves a case for each value of this column, such as each product.
        strict: Raises `ValueError` in place of any warning.
        timeout, max_memory, threads: Bounds, in seconds, bytes (or as "64M") and threads.
        unit, title: What the summary and the report call the coins and the plan.

    It also takes `join`, `sum`, `layout`, `encoding`, `decimal`, `until_zero`, `case_count`,
    `cost_back`, `one_way`, `two_way`, `no_relay`, `round`, `handling`, `method`, `fold`,
    `minimize` and `per`.

    Raises:
        NoSolution: If no plan reaches the goal. With `by=`, only if none does in any case; other
            such cases get a warning, and are listed in `Plan.unsolved`.
        ValueError: If the input is malformed or ambiguous.
        BoundReached: If time or memory runs out.

    >>> import coin
    >>> depots = {"name": ["Mill", "Dock"], "bikes": [7, 1], "x": [0, 3], "y": [0, 4]}
    >>> plan = coin.solve(depots, distance="euclid", cost=0.1, columns={"holding": "bikes"})
    >>> plan.cost
    Decimal('1.5')
    >>> plan.transfers["from"], plan.transfers["to"], plan.transfers["amount"]
    (['Mill'], ['Dock'], [3])
    """
    job = Job("solve", options, SolveOptions, seats)
    job.set("unit", unit)
    job.set("title", title)
    source = job.sources.get("seats", ("path", "seats", None))
    plans, remarks = _native.solve(job)
    # Bare holdings have no names to restore, and a plan should not keep them alive.
    label = partial(_tables.labels, source=source) if source[0] == "columns" else list
    plan = Plan(plans, label, job.heed(remarks))
    if plan.unsolved:
        (first, reason), cases = next(iter(plan.unsolved.items())), len(plan._outline["cases"])
        if len(plan.unsolved) == cases:
            raise NoSolution(f"case {first}: {reason}")
        job.warn(
            f"{len(plan.unsolved)} of {cases} cases have no solution, so there is no total "
            f"cost; see the plan's unsolved. In case {first}, {reason}"
        )
    return plan
