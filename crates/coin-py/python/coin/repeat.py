"""Repeated games: when passing coins pays.

Numbers are read exactly: an `int`, a `Fraction`, a `Decimal`, a string such as "1/3", or a float
as its shortest decimal form. Results have the fields of `coin repeat --format json`.
"""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from . import _native, _tables
from ._job import Bounds, InstanceOptions, Job
from ._numbers import Number
from ._result import Result
from ._tables import Table

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["evolve", "pact", "pair"]


def pair(
    payoffs: Iterable[Number] | None = None,
    *,
    benefit: Number | None = None,
    cost: Number | None = None,
    discount: Number | None = None,
    rounds: int | None = None,
    noise: Number | None = None,
    strategy: str | Iterable[str] | Mapping[str, Table] = (),
    **options: "Unpack[Bounds]",
) -> Result:
    """Two neighbours: what strategies get against each other, and when each is an equilibrium.

    Args:
        payoffs: T, R, P and S. Or give `benefit` and `cost`.
        discount: The weight of the next round. Or give `rounds`, or neither for the ranges alone.
        noise: The chance that an intended action is flipped.
        strategy: Names or spellings such as "1:1,0,1,0"; or a dict from your own names to those,
            or to an automaton's table or `Path`. By default, the five classic ones.

    Returns:
        `payoffs[a][b]` as a `Fraction`, and `strategies[a]` with its verdicts and ranges.

    >>> import coin
    >>> study = coin.repeat.pair([5, 3, 1, 0], discount=0.9)
    >>> study.payoffs["tit-for-tat"]["always-keep"], study.strategies["grim"]["nash"]
    (Fraction(9, 10), True)
    """
    job = Job("pair", options, Bounds)
    given = {"benefit": benefit, "cost": cost, "discount": discount, "rounds": rounds}
    for name, value in (given | {"payoffs": payoffs, "noise": noise}).items():
        job.set(name, value)
    if not isinstance(strategy, Mapping):
        strategy = {name: name for name in ([strategy] if isinstance(strategy, str) else strategy)}
    entries: list[tuple[str, str | None]] = []
    for label, rule in strategy.items():
        entries.append((str(label), rule if isinstance(rule, str) else None))
        if not isinstance(rule, str):
            job.sources[str(label)] = _tables.table(rule, f"strategy {label}")
    printed, remarks = _native.pair(job, entries)
    study = Result(printed, job.heed(remarks))
    for row in (study.to_dict().get("payoffs") or {}).values():
        row.update({other: Fraction(payoff) for other, payoff in row.items()})
    return study


def evolve(
    seats: int | None = None,
    *,
    shape: str | None = None,
    links: Table = None,
    columns: Mapping[str, str | None] | None = None,
    alike: str | None = None,
    decimal: str | None = None,
    hidden: str | None = None,
    benefit: Number | None = None,
    cost: Number | None = None,
    selection: Number | None = None,
    **options: "Unpack[Bounds]",
) -> Result:
    """Any network: whether one passer can win over all the seats.

    Args:
        seats, shape: So many seats on a "ring" (the default), "line" or "complete" graph.
        links: Or any graph, as a table with `from`, `to` and perhaps `weight`, or such rows.
        columns, alike, decimal, hidden: How to read it, as for `coin.solve`.
        benefit, cost, selection: With all three, the result has `fixation` too.

    Returns:
        `critical_ratio`, the benefit over cost above which passing spreads, or None.

    >>> import coin
    >>> coin.repeat.evolve(12).critical_ratio
    2.5
    """
    job = Job("evolve", options, Bounds)
    graph = {"seats": seats, "shape": shape, "columns": columns}
    reading = {"alike": alike, "decimal": decimal, "hidden": hidden}
    donation = {"benefit": benefit, "cost": cost, "selection": selection}
    for name, value in (graph | reading | donation).items():
        job.set(name, value)
    if links is not None:
        job.sources["links"] = _tables.table(links, "links", ("from", "to", "weight"))
    printed, remarks = _native.evolve(job)
    return Result(printed, job.heed(remarks))


def pact(
    holdings: Any, *, exponent: Number | None = None, **options: "Unpack[InstanceOptions]"
) -> Result:
    """The whole ring: how patient each seat must be to keep evening out fortunes.

    Args:
        holdings: Rows of holdings, of which each round draws one; or one row, for its rotations.
        exponent: Holding x coins is worth x to this power; 1/2 by default.
        options: The links and the goal, as `solve` takes them.

    Returns:
        `critical_discount` for the whole ring, and for each of its `seats`; None for never.

    >>> import coin
    >>> round(coin.repeat.pact([6, 0, 0]).critical_discount, 3)
    0.634
    """
    job = Job("pact", options, InstanceOptions)
    job.set("exponent", exponent)
    job.sources["seats"] = _tables.seats(holdings, "holdings")
    printed, remarks = _native.pact(job)
    return Result(printed, job.heed(remarks))
