import math
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import ml_dtypes
import numpy as np
import pytest

import ulpgate


def widened(function: Any) -> Any:
    return lambda x: function(x.astype(np.float64)).astype(x.dtype)


def test_the_error_is_that_which_numpy_finds() -> None:
    x = np.arange(0x7C00, dtype=np.uint16).view(np.float16)
    exact = np.sqrt(x.astype(np.float64)) / 3
    ulp = 2.0 ** (np.maximum(np.frexp(exact)[1] - 1, -14) - 10)
    expected = np.max(np.abs(np.sqrt(x) / 3 - exact) / ulp)
    report = ulpgate.check("sqrt(x)/3", lambda x: np.sqrt(x) / 3, dtype=np.float16)
    assert report.passed
    assert report.max_ulp == pytest.approx(expected, abs=1e-6)
    assert report.results[0]["coverage"] == "exhaustive"


def test_xla_tanh_near_its_worst() -> None:
    report = ulpgate.check(
        "stablehlo.tanh", jax.jit(jnp.tanh), dtype="float32", flush=True, range=(5, 5.25)
    )
    worst = np.array(int(report.results[0]["worst"]["input"][0], 16), np.uint32).view(np.float32)
    got = float(jnp.tanh(np.full(1024, worst))[0])
    assert report.max_ulp == pytest.approx(abs(got - math.tanh(worst)) * 2**24, abs=1e-5)


@pytest.mark.parametrize("dtype", [ml_dtypes.bfloat16, "float8_e5m2", ml_dtypes.float4_e2m1fn])
def test_narrow_types(dtype: Any) -> None:
    ulpgate.assert_passes("math.tanh", widened(np.tanh), dtype=dtype)


def test_the_assertion_holds_the_diagnosis() -> None:
    def broken(x: Any) -> Any:
        return np.where(x == 0.5, 0.5, np.tanh(x))

    with pytest.raises(AssertionError, match=r"(?s)\(broken\) +FAIL.*at x = 0\.5 ") as caught:
        ulpgate.assert_passes("math.tanh", broken, dtype="float16")
    assert "replay" not in str(caught.value)


def test_fail_fast_ends_a_sweep() -> None:
    report = ulpgate.check("math.tanh", np.sin, dtype="float32", fail_fast=True)
    assert (report.results[0]["verdict"], report.results[0]["coverage"]) == ("fail", "search")
    assert "figures are partial" in str(report)


def test_jax_functions_as_programs() -> None:
    def source(x: Any, y: Any) -> Any:
        return x + y, x - y

    def swapped(x: Any, y: Any) -> Any:
        return y + x, y - x

    assert ulpgate.check(source, source, dtype="int8")
    assert not ulpgate.check(source, swapped, dtype="int8")
    report = ulpgate.check(source, ulpgate.stablehlo(swapped, "int8"), dtype="int8")
    assert [each["verdict"] for each in report.results[0]["outputs"]] == ["pass", "fail"]


def test_complex_values_and_a_report(tmp_path: Path) -> None:
    page = tmp_path / "report.html"
    assert ulpgate.check("complex.neg", np.negative, dtype="complex128", samples=2000, html=page)
    assert "complex.neg" in page.read_text()


def test_a_wider_result_is_not_rounded_for_the_callable() -> None:
    with pytest.raises(TypeError, match="float64"):
        ulpgate.check("math.exp", lambda x: np.exp(x.astype(np.float64)), dtype="float16")


def test_errors_reach_the_caller() -> None:
    with pytest.raises(ZeroDivisionError):
        ulpgate.check("math.exp", lambda x: 1 // 0, dtype="float16")
    with pytest.raises(ulpgate.UlpgateError, match="op or file named"):
        ulpgate.check("math.nothing", np.exp, dtype="float16")
