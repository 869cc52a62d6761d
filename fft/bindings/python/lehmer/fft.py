"""Fourier transforms with the interface of numpy.fft, in the input's precision.

This module is also a backend for SciPy: `scipy.fft.set_backend(lehmer.fft)`.
"""

import inspect
from collections.abc import Callable
from typing import Any, Protocol, SupportsIndex

import numpy as np
from numpy.fft import fftfreq, fftshift, ifftshift, rfftfreq
from numpy.typing import ArrayLike

from ._arguments import Array, Integers, has_working_type, integer
from ._device import is_forked
from ._transform import Norm, Signal, transform

# fmt: off
__all__ = [
    "fft", "ifft", "rfft", "irfft", "hfft", "ihfft",
    "fft2", "ifft2", "rfft2", "irfft2", "hfft2", "ihfft2",
    "fftn", "ifftn", "rfftn", "irfftn", "hfftn", "ihfftn",
    "fftfreq", "rfftfreq", "fftshift", "ifftshift",
]
# fmt: on


class _AlongOneAxis(Protocol):
    def __call__(
        self, a: ArrayLike, n: SupportsIndex | None = ..., axis: int = ..., norm: Norm = ..., out: Array | None = ...
    ) -> Array: ...


class _AlongAxes(Protocol):
    def __call__(
        self,
        a: ArrayLike,
        s: Integers | None = ...,
        axes: Integers | None = ...,
        norm: Norm = ...,
        out: Array | None = ...,
    ) -> Array: ...


def _family(name: str, signal: Signal, inverse: bool) -> tuple[_AlongOneAxis, _AlongAxes, _AlongAxes]:
    def one(
        a: ArrayLike, n: SupportsIndex | None = None, axis: int = -1, norm: Norm = None, out: Array | None = None
    ) -> Array:
        if n is not None and integer("n", n) < 1:
            raise ValueError(f"invalid number of data points ({n}) specified")
        return transform(signal, inverse, a, n, integer("axis", axis), norm, out)

    def along(usual_axes: Integers | None) -> _AlongAxes:
        def several(
            a: ArrayLike,
            s: Integers | None = None,
            axes: Integers | None = usual_axes,
            norm: Norm = None,
            out: Array | None = None,
        ) -> Array:
            return transform(signal, inverse, a, s, axes, norm, out)

        return several

    functions: tuple[Any, Any, Any] = one, along((-2, -1)), along(None)
    for function, suffix, where in zip(functions, ("", "2", "n"), ("one axis", "two axes", "any axes")):
        function.__name__ = function.__qualname__ = name + suffix
        function.__doc__ = f"The {'inverse ' if inverse else ''}transform of a {signal} signal along {where}."
    return functions


fft, fft2, fftn = _family("fft", "complex", False)
ifft, ifft2, ifftn = _family("ifft", "complex", True)
rfft, rfft2, rfftn = _family("rfft", "real", False)
irfft, irfft2, irfftn = _family("irfft", "real", True)
hfft, hfft2, hfftn = _family("hfft", "hermitian", False)
ihfft, ihfft2, ihfftn = _family("ihfft", "hermitian", True)

__ua_domain__ = "numpy.scipy.fft"


def __ua_function__(method: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """Leaves to SciPy what is not here: cosine transforms, long doubles, its own plans and forked processes."""
    import scipy.fft  # type: ignore  # Only SciPy calls this, and nothing else here needs it.

    if method.__name__ not in __all__ or is_forked():
        return NotImplemented
    given = inspect.signature(method).bind(*args, **kwargs).arguments
    array = np.asarray(given["x"])
    if given.get("plan") is not None or not has_working_type(array):
        return NotImplemented
    shared = {name: value for name, value in given.items() if name in ("n", "s", "axis", "axes", "norm")}
    # The device has no use for workers, but a bad number of them is still refused.
    with scipy.fft.set_workers(1 if given.get("workers") is None else given["workers"]):
        return globals()[method.__name__](array, **shared)
