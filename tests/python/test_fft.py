import multiprocessing

import numpy as np
import pytest
import scipy.fft
from numpy.testing import assert_allclose

import lehmer

random = np.random.default_rng(0)
REAL = random.standard_normal((4, 6, 5))
COMPLEX = REAL + 1j * random.standard_normal(REAL.shape)


@pytest.mark.parametrize(
    "name, array, options",
    [
        ("fft", COMPLEX, {"n": 7, "axis": 1, "norm": "ortho"}),
        ("ifft", REAL.T, {"n": 3}),
        ("rfft", REAL, {"axis": 0, "norm": "forward"}),
        ("irfft", COMPLEX, {}),
        ("hfft", COMPLEX, {"n": 8, "norm": "forward"}),
        ("ihfft", REAL, {"axis": 0}),
        ("fft2", COMPLEX.astype("c8"), {}),
        ("irfftn", COMPLEX, {"s": (3, 7), "axes": (2, 0)}),
    ],
)
def test_transforms_are_scipys(name, array, options):
    result, expected = getattr(lehmer.fft, name)(array, **options), getattr(scipy.fft, name)(array, **options)
    assert (result.dtype, result.shape) == (expected.dtype, expected.shape)
    assert_allclose(result, expected, atol=100 * np.finfo(expected.dtype).eps)


def test_out_receives_the_result():
    out = np.empty((4, 6, 8))
    assert lehmer.fft.irfft(COMPLEX, out=out) is out
    assert_allclose(out, np.fft.irfft(COMPLEX), atol=1e-14)


def test_the_backend_takes_what_it_has_and_leaves_the_rest():
    with scipy.fft.set_backend(lehmer.fft, only=True):
        assert_allclose(scipy.fft.irfft(COMPLEX, workers=2), np.fft.irfft(COMPLEX), atol=1e-14)
    expected = scipy.fft.dct(REAL)
    with scipy.fft.set_backend(lehmer.fft):
        assert_allclose(scipy.fft.dct(REAL), expected)
        assert scipy.fft.fft(REAL.astype(np.longdouble)).dtype == np.clongdouble


def test_the_backend_leaves_a_forked_process_to_scipy():
    lehmer.device_name()
    with scipy.fft.set_backend(lehmer.fft), multiprocessing.get_context("fork").Pool(1) as pool:
        assert_allclose(pool.apply(scipy.fft.fft, [COMPLEX]), np.fft.fft(COMPLEX), atol=1e-14)


@pytest.mark.parametrize(
    "name, array, options",
    [
        ("rfft", COMPLEX, {}),
        ("fft", REAL, {"norm": "o"}),
        ("fft", REAL, {"workers": 0}),
        ("irfftn", [[]], {}),
    ],
)
def test_the_backend_refuses_as_scipy_does(name, array, options):
    with pytest.raises((TypeError, ValueError)) as expected:
        getattr(scipy.fft, name)(array, **options)
    with scipy.fft.set_backend(lehmer.fft, only=True), pytest.raises(expected.type) as refusal:
        getattr(scipy.fft, name)(array, **options)
    assert isinstance(refusal.value, ValueError)
    assert str(refusal.value) == str(expected.value)


@pytest.mark.parametrize(
    "options, cause",
    [({"n": 0}, "number of data points"), ({"axis": 3}, "exceeds"), ({"norm": "none"}, "norm"), ({"out": REAL}, "out")],
)
def test_refusals_name_their_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        lehmer.fft.fft(REAL, **options)
