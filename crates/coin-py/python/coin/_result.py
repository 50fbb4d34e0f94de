"""The answer to a question about a game."""

import json
from collections.abc import Sequence
from typing import Any


class Result:
    """The fields of the command's JSON, as attributes or by key. It prints as the command's text.

    Attributes:
        notes: What was guessed or left unused in reading.

    >>> import coin
    >>> result = coin.game("nim", [3, 4, 5])
    >>> result.outcome, result["grundy"]
    ('win', 2)
    """

    __module__ = "coin"

    def __init__(
        self,
        printed: tuple[str, str],
        notes: Sequence[str] = (),
        fields: dict[str, Any] | None = None,
    ) -> None:
        self._fields: dict[str, Any] = json.loads(printed[0]) | (fields or {})
        self._text = printed[1].rstrip()
        self.notes = list(notes)

    def __getattr__(self, name: str) -> Any:
        if name not in vars(self).get("_fields", ()):
            raise AttributeError(f"this result has no field {name!r}")
        return self._fields[name]

    def __getitem__(self, key: str) -> Any:
        return self._fields[key]

    def to_dict(self) -> dict[str, Any]:
        """All the fields."""
        return dict(self._fields)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._fields]

    def __repr__(self) -> str:
        return self._text
