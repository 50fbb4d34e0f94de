"""Impartial games."""

import os
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, overload

from . import _native, _tables
from ._job import Bounds, Job
from ._result import Result
from ._tables import Table

if TYPE_CHECKING:
    from typing_extensions import Unpack


class GameOptions(Bounds, total=False):
    """What `game` takes."""

    misere: bool
    all_moves: bool
    table: int | None
    period: bool
    quotient: bool
    up_to: int | None
    method: str | None
    moves: Table
    links: Table
    shape: str | None
    one_way: bool
    columns: Mapping[str, str | None] | None
    encoding: str | None
    decimal: str | None
    hidden: str | None
    case_count: bool
    until_zero: bool


Rules = str | Callable[[Any], Iterable[Any]]


@overload
def game(
    ruleset: Rules,
    position: Any = None,
    *,
    layout: Literal["list", "table"] | None = None,
    **options: "Unpack[GameOptions]",
) -> Result: ...
@overload
def game(
    ruleset: str,
    position: Any,
    *,
    layout: Literal["counted", "each"],
    **options: "Unpack[GameOptions]",
) -> list[Result]: ...
def game(
    ruleset: Rules,
    position: Any = None,
    *,
    layout: str | None = None,
    **options: "Unpack[GameOptions]",
) -> Result | list[Result]:
    """Finds who wins an impartial game, and how. The player who cannot move loses.

    Args:
        ruleset: As in `coin game`, such as "nim", "divisor", "kayles", "subtract:1,3,4",
            "octal:0.137", "wythoff", "pass" or "graph". Or a function that gives the positions
            one move from a position, which may then be anything hashable. It is called once for
            each that can be reached. Play may loop.
        position: The heaps, what each seat holds, or the vertex of each token.
        layout: With "counted" or "each", the numbers are many cases, and the result is a list.
        misere: Lets the player who cannot move win.
        all_moves: Lists every winning move, as `moves`.
        table, period, quotient, up_to: Ask about the whole game in place of a position.
        moves: For "graph": a table with `from` and `to`, or a list of such pairs.
        shape, links, one_way: For "pass": the board.

    Returns:
        For a position: `outcome` ("win", "loss" or "draw"), `grundy`, and the position after a
        winning `move`.

    >>> import coin
    >>> coin.game("divisor", [96]).outcome
    'win'
    >>> coin.game("subtract:1,3,4", table=7).values
    [0, 1, 0, 1, 2, 3, 2, 0]
    >>> coin.game(lambda n: [n - x for x in (1, 3, 4) if x <= n], 6).move
    2
    """
    job = Job("game", options, GameOptions)
    job.set("layout", layout)
    if callable(ruleset):
        return _game_of_function(job, ruleset, position, {"layout": layout, **options})
    asks_of_game = (
        options.get("table") is not None or options.get("period") or options.get("quotient")
    )
    if (position is None) != bool(asks_of_game):
        raise ValueError("give a position, or else one of table=, period=True and quotient=True")
    words = None
    is_table = isinstance(position, os.PathLike | Mapping) or getattr(position, "ndim", 1) == 2
    if is_table or options.get("shape") == "grid":
        job.sources["position"] = _tables.seats(position, "position")
    elif position is not None:
        is_one = isinstance(position, str) or not isinstance(position, Iterable)
        words = [str(piece) for piece in ([position] if is_one else position)]
    answers, remarks = _native.game(job, ruleset, words)
    notes = job.heed(remarks)
    results = [Result(answer, notes) for answer in answers]
    return results if layout in ("counted", "each") else results[0]


def _game_of_function(
    job: Job, moves: Callable[[Any], Iterable[Any]], start: Any, options: Mapping[str, Any]
) -> Result:
    for name, value in options.items():
        is_given = value is not None and value is not False
        if is_given and name not in {"misere", "all_moves", "method", *Bounds.__annotations__}:
            raise ValueError(f"{name}= is for a built-in ruleset, not a function; leave it out")
    answer, best, winning = _native.game_of_function(job, moves, start)
    own = {"move": best} | ({"moves": winning} if options.get("all_moves") else {})
    return Result(answer, fields=own)
