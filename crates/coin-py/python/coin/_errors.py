"""The exceptions and the warning. Bad input raises the built-in `ValueError`."""

from collections.abc import Sequence


class NoSolution(Exception):
    """The input is well formed, but no plan reaches its goal.

    Attributes:
        reason: Why, and which options would allow a plan.
        seats: The positions of the seats at fault; empty if the fault is everyone's.
        shortfall: By how much the goal is missed, if that is known.

    >>> import coin
    >>> try:
    ...     coin.solve([1, 0], target=2)
    ... except coin.NoSolution as error:
    ...     print(error.shortfall)
    3
    """

    __module__ = "coin"

    def __init__(
        self, reason: str, seats: Sequence[int] = (), shortfall: int | None = None
    ) -> None:
        super().__init__(reason)
        self.reason = reason
        self.seats = list(seats)
        self.shortfall = shortfall


class BoundReached(RuntimeError):
    """The work reached a bound on time, memory or size. The message says how far it got."""

    __module__ = "coin"


class InputWarning(UserWarning):
    """A reading that is allowed, but may well not be what was meant.

    The message names the argument that settles it. With `strict=True` it is a `ValueError`.
    """

    __module__ = "coin"
