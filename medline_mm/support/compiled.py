"""Compiling inner loops."""

from collections.abc import Callable
from typing import Any

import numba


def kernel(function: Callable[..., Any]) -> Any:
    """Compile with numba, without the GIL, and keep the machine code on disk where that is possible."""
    try:
        return numba.njit(function, nogil=True, cache=True)
    except RuntimeError:  # numba found no folder that it may write to
        return numba.njit(function, nogil=True)


def lean_kernel(function: Callable[..., Any]) -> Any:
    """A kernel that allocates nothing, and so need not count references to its arrays, which is slow."""
    compiled = kernel(function)
    getattr(compiled, "targetoptions", {})["_nrt"] = False  # there are none under NUMBA_DISABLE_JIT
    return compiled
