"""Compiling inner loops."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numba
import numpy as np
from llvmlite.binding import get_host_cpu_name
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

from medline_mm.support import kernel_cache


def kernel(function: Callable[..., Any]) -> Any:
    """Compile with numba, without the GIL, and keep the machine code on disk where that is possible."""
    compiled: Any = numba.njit(function, nogil=True)
    compiled._cache = _Cache(function)
    return compiled


def lean_kernel(function: Callable[..., Any]) -> Any:
    """A kernel that allocates nothing, and so need not count references to its arrays, which is slow."""
    compiled = kernel(function)
    compiled.targetoptions["_nrt"] = False
    return compiled


def start_runtime() -> None:
    """All that stored machine code needs. numba itself would also load its compiler, for a second or so."""
    rtsys.initialize(cpu_target.target_context)


def toolchain() -> tuple[object, ...]:
    """What machine code depends on besides its sources."""
    settings = (str(vars(numba.config)[name]) for name in ("OPT", "BOUNDSCHECK"))
    return numba.__version__, np.__version__, get_host_cpu_name(), *settings


class _Cache(NullCache):
    """In place of numba's own, which is tied to a path and misses a change to what a kernel imports."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.name = f"{function.__module__}.{function.__name__}"
        self.sources = kernel_cache.sources_digest(function.__module__)

    def _file(self, signature: Any, codegen: Any) -> str:
        key = kernel_cache.digest(self.sources, signature, toolchain(), codegen.magic_tuple())
        return f"{self.name}-{key}{kernel_cache.KERNEL}"

    def load_overload(self, sig: Any, target_context: Any) -> CompileResult | None:
        start_runtime()
        content = kernel_cache.read(self._file(sig, target_context.codegen()))
        with suppress(EOFError, pickle.UnpicklingError):  # there is none, or a crash cut it short
            return CompileResult._rebuild(target_context, *pickle.loads(content or b""))
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        if not cres.library.has_dynamic_globals:  # addresses, which mean nothing to another process
            kernel_cache.write(self._file(sig, cres.codegen), dumps(cres._reduce()))
