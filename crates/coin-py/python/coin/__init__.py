"""Exact rebalancing and transport: the least cost, a plan and a proof.

>>> import coin
>>> plan = coin.solve([4, 0, 2, 2])
>>> plan.cost, plan.final
(2, [2, 2, 2, 2])

`solve` takes seats from a list, an array, a data frame or a file. `assign`, `transport` and `flow`
take arrays, `verify` judges a plan from anywhere, and `game` and `repeat` analyse the games.
"""

from . import repeat
from ._assign import Assignment, assign
from ._coupling import Coupling
from ._errors import BoundReached, InputWarning, NoSolution
from ._flow import Flow, flow
from ._game import game
from ._native import __version__
from ._plan import Plan
from ._result import Result
from ._solve import solve
from ._transport import transport
from ._verify import Verdict, verify

__all__ = [
    "Assignment",
    "BoundReached",
    "Coupling",
    "Flow",
    "InputWarning",
    "NoSolution",
    "Plan",
    "Result",
    "Verdict",
    "__version__",
    "assign",
    "flow",
    "game",
    "repeat",
    "solve",
    "transport",
    "verify",
]
