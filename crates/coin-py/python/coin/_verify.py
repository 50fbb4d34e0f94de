"""Judging a plan from anywhere."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from . import _native, _tables
from ._job import Job, SolveOptions
from ._numbers import Exact
from ._plan import Plan, case_keys

if TYPE_CHECKING:
    from typing_extensions import Unpack

_GRAVITY = ("optimal", "feasible", "misstated", "suboptimal", "infeasible", "illegal")


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """What `verify` found. It is true for a plan that is "optimal" or "feasible".

    Attributes:
        status: "optimal", "feasible", "suboptimal", "misstated" or "illegal". With `by=`, the
            gravest of all the cases, of which one that has no solution is "infeasible".
        reason: The finding in words.
        cost: What a legal plan costs.
        optimum: The best that a plan can do, if this one is legal and that is known.
        bound: No plan costs less, where the optimum is not known.
        step: The position of the first illegal transfer; None if the plan only stops short.
        cases: With `by=`, the verdict on each case. The numbers are then theirs alone.
    """

    __module__ = "coin"

    status: str
    reason: str
    cost: Exact | None = None
    optimum: Exact | None = None
    bound: Exact | None = None
    step: int | None = None
    cases: "dict[Any, Verdict]" = field(default_factory=dict, repr=False)

    def __bool__(self) -> bool:
        return self.status in ("optimal", "feasible")


def verify(plan: Any, seats: Any = None, **options: "Unpack[SolveOptions]") -> Verdict:
    """Replays a plan, and tells whether it is legal and cheapest.

    Args:
        plan: A `Plan`, a path, or a table with `from`, `to`, `amount` and optionally `link`. In
            a table in memory, unnamed seats and links count from 0; in a file, from 1.
        seats, options: The instance, as `solve` takes it. A plan from `transport` has passed its
            check already.

    >>> import coin
    >>> coin.verify(coin.solve([4, 0, 2, 2]), [4, 0, 2, 2]).status
    'optimal'
    >>> verdict = coin.verify({"from": [0, 2], "to": [2, 1], "amount": [1, 1]}, [2, 0, 1])
    >>> verdict.status, verdict.cost, verdict.optimum
    ('suboptimal', 2, 1)
    """
    job = Job("verify", options, SolveOptions, seats)
    source = job.sources.get("seats", ("path", "seats", None))
    if isinstance(plan, Plan):
        job.sources["plan"] = ("text", "plan", plan.to_json())
    elif isinstance(plan, Mapping) and isinstance(plan.get("transfers"), list):
        job.sources["plan"] = ("text", "plan", json.dumps(plan, default=str))
    else:
        job.sources["plan"] = _tables.table(plan, "plan", ("from", "to", "amount", "link"))
    judged, remarks = _native.verify(job)
    job.heed(remarks)
    verdicts = [_verdict(*printed) for _, printed in judged]
    if len(judged) == 1 and not judged[0][0]:
        return verdicts[0]
    keys = case_keys([key for key, _ in judged], lambda values: _tables.labels(values, source))
    cases = dict(zip(keys, verdicts, strict=True))
    worst = max(cases, key=lambda key: _GRAVITY.index(cases[key].status), default=None)
    if worst is None or cases[worst].status == "optimal":
        return Verdict(status="optimal", reason="Optimal in every case.", cases=cases)
    reason = f"Case {worst}: {cases[worst].reason}"
    return Verdict(status=cases[worst].status, reason=reason, cases=cases)


def _verdict(line: str, text: str) -> Verdict:
    fields = json.loads(line, parse_float=Decimal)
    step, is_optimal = fields.get("step"), fields["status"] == "optimal"
    own = fields.get("objective", fields.get("cost"))
    return Verdict(
        status=fields["status"],
        reason=text.strip(),
        cost=fields.get("cost"),
        optimum=fields.get("optimum", own if is_optimal else None),
        bound=fields.get("bound"),
        step=None if step is None else step - 1,
    )
