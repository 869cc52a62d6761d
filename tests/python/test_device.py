import os
import re
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

import lehmer


def test_what_is_kept_can_be_released():
    lehmer.convolve([1, 2], [3, 4])
    assert lehmer.usage().plans > 0
    lehmer.release()
    assert lehmer.usage() == (0, 0)


def test_signals_of_many_lengths_share_their_plans():
    lehmer.release()
    signal, taps = np.random.default_rng(0).standard_normal(60_000), np.arange(255) / 255
    for length in range(60_000, 30_000, -997):
        assert_allclose(lehmer.convolve(signal[:length], taps), np.convolve(signal[:length], taps), atol=1e-12)
    assert lehmer.usage().plans <= 3


def test_a_device_is_chosen_by_name():
    name = lehmer.device_name()
    with pytest.raises(ValueError, match="no OpenCL device matches"):
        lehmer.configure("an abacus")
    lehmer.configure(name)
    assert lehmer.device_name() == name


def test_a_forked_process_gets_an_error_and_does_not_hang():
    lehmer.device_name()
    if (child := os.fork()) == 0:
        try:
            lehmer.convolve([1, 2], [3, 4])
        except RuntimeError:
            os._exit(7)
        finally:
            os._exit(0)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 7


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_first_example_prints_what_its_comments_say(page, capsys):
    example = re.search("```python\n(.*?)```", (Path(__file__).parents[2] / page).read_text(), re.DOTALL)[1]
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == re.findall("print.*  # (.*)", example) != []
