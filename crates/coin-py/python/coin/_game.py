"""Impartial games."""

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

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


def game(ruleset: str, position: Any = None, **options: "Unpack[GameOptions]") -> Result:
    """Finds who wins an impartial game, and how. The player who cannot move loses.

    Args:
        ruleset: As in `coin game`, such as "nim", "divisor", "kayles", "subtract:1,3,4",
            "octal:0.137", "wythoff", "pass" or "graph".
        position: The heaps, what each seat holds, or the vertex of each token.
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
    """
    job = Job("game", options, GameOptions)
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
    return Result(answers[0], job.heed(remarks))
