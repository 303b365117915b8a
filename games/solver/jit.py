"""Compiling the inner loops with Numba, and the processor instructions that they use.

This is the only module that relies on internals of Numba and llvmlite: the private `_nrt` option,
the switching of `numba.config.CACHE_DIR`, and intrinsics that are written in LLVM's own terms.
"""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

Bytes: TypeAlias = NDArray[np.uint8]
Words: TypeAlias = NDArray[np.int64]
_F = TypeVar("_F", bound=Callable[..., Any])
_CONFIG: Any = numba.config


def _cache_folder() -> Path:
    """A folder that is named for all of the solver's source.

    Numba itself notices a change only in a kernel's own file, and not in the helpers that it calls.
    """
    here = Path(__file__).parent
    sources = b"".join(path.read_bytes() for path in sorted(here.rglob("*.py")))
    root = Path(_CONFIG.CACHE_DIR or here / "__pycache__")
    return root / f"solver-{sha256(sources).hexdigest()[:12]}"


CACHE = _cache_folder()


def kernel(function: _F) -> _F:
    """Compile a loop that Python calls. It runs without the GIL, and is cached on disk."""
    usual, _CONFIG.CACHE_DIR = _CONFIG.CACHE_DIR, str(CACHE)
    try:
        return cast(_F, numba.njit(function, cache=True, nogil=True, **_LEAN))
    except RuntimeError:  # No folder can be written to, so each process compiles for itself.
        return cast(_F, numba.njit(function, nogil=True, **_LEAN))
    finally:
        _CONFIG.CACHE_DIR = usual


def helper(function: _F) -> _F:
    """Compile a function into the kernels that call it."""
    return cast(_F, numba.njit(function, forceinline=True, **_LEAN))


# Kernels allocate nothing, so they can do without reference counts on their arrays.
_LEAN: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}


def empty_table(words: int) -> Words:
    """Zeros that start on a cache line, so that a bucket of eight words is loaded at one go."""
    table = np.zeros(words + 8, np.int64)
    return table[-table.ctypes.data % 64 // 8 :][:words]


def _on_bits(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(context: Any, word: Any) -> Any:
        return types.int64(types.int64), lambda _c, builder, _s, args: emit(builder, args[0])

    return cast(Callable[[int], int], intrinsic(typed))


_NEVER_ZERO = ir.Constant(ir.IntType(1), 1)
lowest_bit = _on_bits(lambda builder, word: builder.cttz(word, _NEVER_ZERO))
highest_bit = _on_bits(
    lambda builder, word: builder.xor(builder.ctlz(word, _NEVER_ZERO), word.type(63))
)
count_bits = _on_bits(lambda builder, word: builder.ctpop(word))


def _prefetch(context: Any, array: Any, index: Any) -> Any:
    def emit(target: Any, builder: Any, signature: Any, args: Any) -> None:
        data = target.make_array(array)(target, builder, args[0]).data
        address = builder.bitcast(builder.gep(data, [args[1]]), ir.IntType(8).as_pointer())
        flags = [ir.IntType(32)(flag) for flag in (1, 3, 1)]  # For writing, into every cache, data.
        shape = ir.FunctionType(ir.VoidType(), [address.type, *(flag.type for flag in flags)])
        call = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=shape)
        builder.call(call, [address, *flags])

    return types.void(array, types.int64), emit


prefetch = cast(Callable[[Words, int], None], intrinsic(_prefetch))
"""Start to load an array's item, so that it is at hand when it is wanted."""


@helper
def read(row: Bytes, index: int) -> int:
    """Read a byte as a signed word. Numba would turn a mix of signed and unsigned into a float."""
    return np.int64(row[index])  # type: ignore[return-value]
