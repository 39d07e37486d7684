"""Forks a copy of the interpreter for each request. exec/forked describes the protocol.

Each page that a copy or the server touches after a fork costs a fault, so both do very little.
"""

import _thread
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType

REQUESTS, REPLIES, EXCHANGE, LONGEST_REQUEST = 3, 4, 5, 4096
ONE_RUN, ONE_DIALOGUE, FIRST_BATCH = b"!", b"=", b"*"
REASON_AT = (1 << 20) - 248
MAXRSS_IN_A_KILOBYTE = 1024 if sys.platform == "darwin" else 1
IS_PYPY = sys.implementation.name == "pypy"


def hidden_ffi() -> "ModuleType | None":
    """Load the module that calls C for our own use, and leave no sign of it among the modules."""
    before = set(sys.modules)
    try:
        # PyPy builds its `ctypes` on this one, in Python that is slow to import and to call.
        return __import__("_rawffi" if IS_PYPY else "ctypes")
    except ImportError:
        return None
    finally:
        for name in set(sys.modules) - before:
            del sys.modules[name]


def cheapest_fork(ffi: "ModuleType | None", needs_hooks: bool) -> "Callable[[], int]":
    """Avoid the fork hooks of `threading` and `random`, where the script has no use for them.

    A site's start-up files may load both, and their hooks add half to the cost of a run.
    What `os.fork` repairs is the state of other threads, and the server has none.
    """
    is_hooked = "threading" in sys.modules or "random" in sys.modules
    is_known = sys.version_info < (3, 13) and not IS_PYPY
    if needs_hooks or not is_hooked or not is_known or not ffi or _thread._count():
        return os.fork
    # A copy that imports `random` after all then gets a new one, freshly seeded.
    sys.modules.pop("random", None)
    return bare_fork(ffi)


def bare_fork(ffi: "ModuleType") -> "Callable[[], int]":
    """The C library's own, which runs none of Python's hooks."""
    if IS_PYPY:
        return lambda: int(ffi.get_libc().ptr("fork", [], "i")()[0])
    fork: Callable[[], int] = ffi.PyDLL(None).fork
    return fork


class Reuse:
    """The library that makes a copy serve many runs."""

    def __init__(self, ffi: "ModuleType", path: str) -> None:
        # The hooks of `os.fork` ask for random bytes. A recent glibc would then hold a
        # generator in memory, and each run would find it restored to the same state.
        self.fork = bare_fork(ffi)
        # This returns once for each run.
        self.each_request: Callable[[], bytes]
        if IS_PYPY:
            # The library is unloaded once nothing refers to this.
            self.library = ffi.CDLL(path)
            start = self.library.ptr("disprove_reuse", ["P"], "l")
            request = ffi.Array("c")(LONGEST_REQUEST)
            address = request.byptr()
            self.each_request = lambda: request[0 : start(address)[0]]
        else:
            start = ffi.PyDLL(path).disprove_reuse
            request = ffi.create_string_buffer(LONGEST_REQUEST)
            view = memoryview(request)
            self.each_request = lambda: view[: start(request)].tobytes()


def load_reuse(ffi: "ModuleType | None", path: str) -> "Reuse | None":
    """Where this system has reuse and this Python lacks it, leave the reason in the exchange."""
    reason = b"this Python has no `ctypes`" if path else b"no C compiler here builds our own code"
    if ffi and path:
        try:
            return Reuse(ffi, path)
        except OSError:
            reason = b"this Python cannot load a library that `cc` builds"
    if (sys.platform, os.uname().machine) == ("linux", "x86_64"):
        os.pwrite(EXCHANGE, reason, REASON_AT)
    return None


def serve(fork: "Callable[[], int]", reuse: "Reuse | None", seed_use: int) -> bytes:
    """Return the request of a run, in a copy. The server itself never returns."""
    reply = memoryview(bytearray(32)).cast("q")
    # The server is later held to one core, and only a dialogue's copy stays there.
    cores = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None
    reply[0] = bool(cores)
    reply[1] = seed_use
    reply[2] = bool(reuse)
    while True:
        os.write(REPLIES, reply)
        request = os.read(REQUESTS, LONGEST_REQUEST)
        if not request.startswith((ONE_RUN, ONE_DIALOGUE, FIRST_BATCH)):
            os._exit(0)
        copy = reuse.fork() if reuse and request == FIRST_BATCH else fork()
        if copy < 0:
            os._exit(1)
        if not copy:
            if cores and not request.startswith(ONE_DIALOGUE):
                os.sched_setaffinity(0, cores)
            if reuse and request == FIRST_BATCH:
                return reuse.each_request()
            os.closerange(REQUESTS, EXCHANGE + 1)
            return request
        _, reply[0], used = os.wait4(copy, 0)
        reply[1] = int((used[0] + used[1]) * 1e6)
        reply[2] = used[2] // MAXRSS_IN_A_KILOBYTE
        # The server adopts orphans, so any child that it still has was left by the copy.
        try:
            os.waitpid(-1, os.WNOHANG)
        except ChildProcessError:
            continue
        reply[3] = 1
