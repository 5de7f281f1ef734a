from dataclasses import dataclass, field
from typing import Any


class UlpgateError(Exception):
    """A check could not be made. A wrong function gives a failing report instead."""


@dataclass(frozen=True, repr=False)
class Report:
    """What a check found. It prints as the command would."""

    text: str
    passed: bool
    results: list[dict[str, Any]] = field(default_factory=list)
    """The entries of the JSON report, one for each function."""

    @property
    def max_ulp(self) -> float | None:
        """The largest error found, or None if no result has one."""
        return max((each["max_ulp"] for each in self.results if "max_ulp" in each), default=None)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.text
