"""Times lehmer.convolve beside SciPy, from host arrays to host arrays, once all is compiled."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
import scipy.signal  # type: ignore

import lehmer

Shape = tuple[int, ...]
CASES: list[tuple[Shape, Shape, str]] = [
    ((100,), (10,), "float64"),
    ((999,), (31,), "float64"),
    ((999,), (999,), "float64"),
    ((30, 30), (5, 5), "float64"),
    ((9, 9, 9), (3, 3, 3), "float64"),
    ((10**6,), (15,), "float64"),
    ((10**6,), (255,), "float64"),
    ((10**6,), (255,), "float32"),
    ((10**6,), (255,), "complex128"),
    ((10**6,), (10**4,), "float64"),
    ((10**6,), (10**4,), "float32"),
    ((10**6,), (10**6,), "float64"),
    ((10**7,), (1000,), "float32"),
    ((10**7,), (10**5,), "float64"),
    ((1000, 1000), (5, 5), "float32"),
    ((1000, 1000), (1, 51), "float64"),
    ((1000, 1000), (51, 1), "float64"),
    ((1000, 1000), (31, 31), "float64"),
    ((1000, 1000), (1000, 1000), "float64"),
    ((100, 100, 100), (7, 7, 7), "float64"),
]


def median_microseconds(functions: list[Callable[[Any, Any], Any]], a: Any, b: Any) -> list[float]:
    """The functions take turns, so that they share whatever else the machine is doing."""
    rounds = []
    for _ in range(301 if a.size < 10**4 else 9):
        times = [time.perf_counter()]
        for function in functions:
            function(a, b)
            times.append(time.perf_counter())
        rounds.append(np.diff(times))
    return list(1e6 * np.median(rounds, axis=0))


def main() -> None:
    print(lehmer.device_name(), "and SciPy", scipy.__version__)
    random = np.random.default_rng(0)
    for signal, kernel, dtype in CASES:
        a, b = (random.standard_normal(shape).astype(dtype) for shape in (signal, kernel))
        ours, whole, blocks = median_microseconds(
            [lehmer.convolve, scipy.signal.fftconvolve, scipy.signal.oaconvolve], a, b
        )
        print(
            f"{signal!s:16} {kernel!s:13} {dtype:10} lehmer {ours:8.0f}  fftconvolve {whole:8.0f}"
            f"  oaconvolve {blocks:8.0f} µs  {min(whole, blocks) / ours:5.2f} times as fast"
        )


if __name__ == "__main__":
    main()
