"""The device that the module works on. It is opened by the first call that needs it."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from . import _core


class Usage(NamedTuple):
    """What is kept on the device between calls."""

    plans: int
    bytes: int


class _Session:
    def __init__(self, device: str, most_plans: int | None, most_bytes: int | None) -> None:
        self.device = device
        self.context = _core.Context(device, most_plans, most_bytes)
        self.multiplier: _core.Multiplier | None = None
        self.multiplying = threading.Lock()
        self.process = os.getpid()


_session: _Session | None = None


def session() -> _Session:
    global _session
    if _session is None:
        _session = _Session("auto", None, None)
    refuse_if_forked()
    return _session


def is_forked() -> bool:
    """OpenCL's threads do not survive a fork, so a call would wait for ever."""
    return _session is not None and _session.process != os.getpid()


def refuse_if_forked() -> None:
    if is_forked():
        raise RuntimeError("OpenCL cannot be used after a fork; start processes with 'spawn' or 'forkserver'")


@contextmanager
def multiplier() -> Iterator[_core.Multiplier]:
    current = session()
    with current.multiplying:
        current.multiplier = current.multiplier or _core.Multiplier(current.device)
        yield current.multiplier


def configure(device: int | str = "auto", *, most_plans: int | None = None, most_bytes: int | None = None) -> None:
    """Chooses the device for later calls, by index or by part of its name, and bounds what is kept on it."""
    global _session
    if min(most_plans or 0, most_bytes or 0) < 0:
        raise ValueError("a bound cannot be negative")
    refuse_if_forked()
    _session = _Session(str(device), most_plans, most_bytes)


def device_name() -> str:
    """The name of the device in use."""
    return session().context.device_name()


def usage() -> Usage:
    """How many plans and how much device memory convolutions and transforms keep now."""
    return Usage(*session().context.usage())


def release() -> None:
    """Lets go of the plans and the device memory that are kept between calls."""
    current = session()
    current.context.release()
    with current.multiplying:
        current.multiplier = None
