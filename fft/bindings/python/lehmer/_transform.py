"""The one transform behind every function of lehmer.fft."""

from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arguments import Array, Integers, axis_numbers, integers, packed, working_type
from ._device import session

Norm: TypeAlias = Literal["backward", "ortho", "forward"] | None
#: What the signal is. A Hermitian one has a real spectrum, and is stored as a real signal's spectrum is.
Signal: TypeAlias = Literal["complex", "real", "hermitian"]

_NORMS = _core.Norm.__members__
_OPPOSITE_NORMS = {"backward": _NORMS["forward"], "ortho": _NORMS["ortho"], "forward": _NORMS["backward"]}


class NotRealError(ValueError, TypeError):
    """A ValueError like every bad argument here, and the TypeError that callers of NumPy and SciPy catch."""


def _axes_and_lengths(
    shape: tuple[int, ...], s: Integers | None, axes: Integers | None, is_halved: bool
) -> tuple[list[int], list[int]]:
    given = None if s is None else integers("shape", s)
    if axes is None:
        if given is not None and len(given) > len(shape):
            raise ValueError("shape requires more axes than are present")
        axes = range(0 if given is None else len(shape) - len(given), len(shape))
    numbers = axis_numbers(axes, len(shape))
    lengths = [shape[axis] for axis in numbers]
    if given is None:
        if is_halved and lengths:
            lengths[-1] = 2 * max(lengths[-1] - 1, 0)
    elif len(given) == len(numbers):
        lengths = [whole if length == -1 else length for length, whole in zip(given, lengths)]
    else:
        raise ValueError("when given, axes and shape arguments have to be of the same length")
    if min(lengths, default=1) < 1:
        raise ValueError(f"invalid number of data points ({lengths}) specified")
    return numbers, lengths


def _resized(array: Array, shape: list[int], dtype: "np.dtype[np.generic]") -> Array:
    """Cropped, or padded with zeros."""
    kept = tuple(slice(min(old, new)) for old, new in zip(array.shape, shape))
    if all(old >= new for old, new in zip(array.shape, shape)):
        return packed(array[kept], dtype)
    padded = np.zeros(shape, dtype)
    padded[kept] = array[kept]
    return padded


def transform(
    signal: Signal,
    inverse: bool,
    a: ArrayLike,
    s: Integers | None,
    axes: Integers | None,
    norm: Norm,
    out: Array | None,
) -> Array:
    array = np.asarray(a)
    # A Hermitian signal's transform is the other one of a real signal, between conjugates.
    conjugates = signal == "hermitian"
    backward = inverse != conjugates
    if norm not in (None, *_NORMS):
        raise ValueError(f'Invalid norm value {norm!r}, should be "backward", "ortho" or "forward"')
    core_norm = (_OPPOSITE_NORMS if conjugates else _NORMS)[norm or "backward"]
    complex_type = np.promote_types(working_type(array), np.complex64)
    if signal != "complex" and not backward and array.dtype.kind == "c":
        raise NotRealError("x must be a real sequence")
    numbers, lengths = _axes_and_lengths(array.shape, s, axes, signal != "complex" and backward)
    if not numbers:
        if signal != "complex":
            raise ValueError("at least 1 axis must be transformed")
        return array

    whole = list(array.shape)
    for axis, length in zip(numbers, lengths):
        whole[axis] = length
    sides = [(whole, complex_type), (whole.copy(), complex_type)]
    if signal != "complex":
        sides[0] = (whole, np.finfo(complex_type).dtype)
        sides[1][0][numbers[-1]] = lengths[-1] // 2 + 1
    source, target = reversed(sides) if backward else sides
    if out is not None and (list(out.shape) != target[0] or not np.can_cast(target[1], out.dtype, "same_kind")):
        raise ValueError(f"out must hold {target[1]} in the shape {tuple(target[0])}")

    result = np.empty(*target)
    if result.size != 0:
        context = session().context
        run = context.backward if backward else context.forward
        run(_resized(array.conj() if conjugates else array, *source), result, numbers, core_norm)
    if conjugates and not backward:
        np.conjugate(result, out=result)
    if out is None:
        return result
    out[...] = result
    return out
