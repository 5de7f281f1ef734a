"""Checks numerical code against exact values. All grading is done by the ulpgate command."""

from ._check import assert_passes, check
from ._operands import Program, stablehlo
from ._report import Report, UlpgateError

__all__ = ["Program", "Report", "UlpgateError", "assert_passes", "check", "stablehlo"]
