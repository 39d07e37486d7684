"""The waiting process of a Python program: forks a started interpreter for each request.

Run as `python -c THIS SCRIPT ARGUMENT...`; exec/forked describes the protocol. Each page
that a copy or the server touches after a fork costs a fault, so both do very little.
"""

import sys

# With -c the current folder comes first, where a file could stand in for our imports.
HAS_SCRIPT_FOLDER = sys.path[:1] == [""]
if HAS_SCRIPT_FOLDER:
    del sys.path[0]

import _thread
import atexit
import gc
import io
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType, ModuleType

REQUESTS, REPLIES, LONGEST_REQUEST = 3, 4, 4096

# Importing these starts no thread, and keeps nothing that should differ between runs,
# but for the state of `random`, which each copy seeds anew.
SAFE_TO_IMPORT = """
    abc array bisect cmath collections contextlib copy dataclasses datetime decimal enum
    fractions functools graphlib heapq itertools json math numbers operator pprint queue
    random re statistics string struct threading time traceback types typing __future__
"""
NOTHING_TO_FLUSH = (io.BytesIO, io.StringIO, io.BufferedReader)
CAN_FREEZE = hasattr(gc, "freeze")


def names_in(code: "CodeType") -> "set[str]":
    names = set(code.co_names)
    for constant in code.co_consts:
        if isinstance(constant, type(code)):
            names |= names_in(constant)
    return names


def local_modules(folder: str) -> "set[str]":
    return {entry.partition(".")[0] for entry in os.listdir(folder)}


def import_ahead(code: "CodeType", folder: str) -> None:
    """Import the standard modules that the script names, unless it has its own."""
    before = set(sys.modules)
    for name in names_in(code).intersection(SAFE_TO_IMPORT.split()):
        try:
            __import__(name)
        except ImportError:
            continue
    added = set(sys.modules) - before
    if added & local_modules(folder):
        for name in added:
            del sys.modules[name]


def uses_sets(code: "CodeType", opcodes: "dict[str, int]", local: "set[str]") -> bool:
    """Whether the code uses a set or a hash, or imports a local module, which may."""
    for opcode, argument in zip(code.co_code[::2], code.co_code[1::2]):
        is_import = opcode == opcodes["IMPORT_NAME"]
        if is_import and code.co_names[argument].partition(".")[0] in local:
            return True
        if opcode == opcodes["BUILD_SET"]:
            return True
    for constant in code.co_consts:
        if isinstance(constant, frozenset):
            return True
        if isinstance(constant, type(code)) and uses_sets(constant, opcodes, local):
            return True
    return not {"set", "frozenset", "hash", "keys"}.isdisjoint(code.co_names)


def may_see_hash_seed(code: "CodeType", folder: str) -> bool:
    was_loaded = "opcode" in sys.modules
    opcodes = __import__("opcode").opmap
    if not was_loaded:
        del sys.modules["opcode"]
    return uses_sets(code, opcodes, local_modules(folder))


def load(path: str) -> "tuple[CodeType, ModuleType]":
    """Compile the script, and make the `__main__` that `python SCRIPT` would give it."""
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    main = type(sys)("__main__")
    loader = sys.modules["_frozen_importlib_external"].SourceFileLoader
    vars(main).update(
        __loader__=loader("__main__", path),
        __annotations__={},
        __builtins__=sys.modules["builtins"],
        __file__=path,
        __cached__=None,
    )
    return code, main


def cheapest_fork(code: "CodeType") -> "Callable[[], int]":
    """Avoid the fork hooks of `threading` and `random`, where the script has no use for them.

    A site's start-up files may load both, and their hooks add half to the cost of a run.
    What `os.fork` repairs is the state of other threads, and the server has none.
    """
    is_hooked = "threading" in sys.modules or "random" in sys.modules
    uses_random = not names_in(code).isdisjoint(("random", "statistics"))
    is_known = sys.implementation.name == "cpython" and sys.version_info < (3, 13)
    if uses_random or not is_hooked or not is_known or _thread._count():
        return os.fork
    before = set(sys.modules)
    try:
        import ctypes

        fork: Callable[[], int] = ctypes.PyDLL(None).fork
    except (ImportError, OSError, AttributeError):
        return os.fork
    finally:
        for name in set(sys.modules) - before:
            del sys.modules[name]
    # A copy that imports `random` after all then gets a new one, freshly seeded.
    sys.modules.pop("random", None)
    return fork


def fill_caches() -> None:
    """Read and print on dummy streams, to fill caches that each copy would otherwise fill."""
    real = sys.stdin, sys.stdout
    reader, writer = os.pipe()
    with open(reader) as sys.stdin, open(writer, "w") as sys.stdout:
        for _ in range(20):
            print(1, "2\n3", flush=True)
            sum(map(int, input().split() + sys.stdin.readline().strip().split()))
            has_destructors([[], {}, (), set(), fill_caches, sys.stdin])
    sys.stdin, sys.stdout = real


def serve(fork: "Callable[[], int]", sees_hash_seed: bool) -> bytes:
    """Return the request, in a copy. The server itself never returns."""
    reply = memoryview(bytearray(32)).cast("q")
    # The server is later held to one core, and its copies must not be.
    cores = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None
    reply[0] = bool(cores)
    reply[1] = sees_hash_seed
    while True:
        os.write(REPLIES, reply)
        request = os.read(REQUESTS, LONGEST_REQUEST)
        if not request:
            os._exit(0)
        copy = fork()
        if copy < 0:
            os._exit(1)
        if not copy:
            os.closerange(REQUESTS, REPLIES + 1)
            if cores:
                os.sched_setaffinity(0, cores)
            return request
        _, reply[0], used = os.wait4(copy, 0)
        reply[1] = int((used[0] + used[1]) * 1e6)
        reply[2] = used[2]
        # The server adopts orphans, so any child that it still has was left by the copy.
        try:
            os.waitpid(-1, os.WNOHANG)
        except ChildProcessError:
            continue
        reply[3] = 1


def has_destructor(thing: object) -> bool:
    kind = type(thing)
    if kind in NOTHING_TO_FLUSH or not hasattr(kind, "__del__"):
        return False
    if isinstance(thing, (io.FileIO, io.TextIOWrapper)) and kind.__module__ == "_io":
        return not thing.closed and thing.writable()
    return True


def has_destructors(things: "list[object]") -> bool:
    for kind in set(map(type, things)):
        if hasattr(kind, "__del__"):
            return any(map(has_destructor, things))
    return False


def exit_early(status: int) -> None:
    """Skip the interpreter's slow teardown, or return if it might have an effect."""
    if _thread._count() and "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    if not CAN_FREEZE or "ctypes" in sys.modules:
        return
    try:
        # Frozen objects are not listed, so these are the script's own.
        if has_destructors(gc.get_objects()):
            return
        for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
            if stream is not None:
                stream.flush()
    except Exception:  # noqa: BLE001 - the teardown meets it again, and reports it
        return
    os._exit(status & 0xFF)


def run() -> None:
    del sys.argv[0]
    code, main = load(sys.argv[0])
    sys.modules["__main__"] = main
    folder = os.path.dirname(os.path.realpath(sys.argv[0]))
    import_ahead(code, folder)
    fork = cheapest_fork(code)
    sees_hash_seed = may_see_hash_seed(code, folder)
    if HAS_SCRIPT_FOLDER:
        sys.path.insert(0, folder)
    fill_caches()
    if CAN_FREEZE:
        gc.collect()
        gc.freeze()

    request = serve(fork, sees_hash_seed)
    if len(request) > 1:
        arguments = os.fsdecode(request[1:-1]).split("\0")
        sys.argv[-len(arguments) :] = arguments
    status = 0
    try:
        exec(code, vars(main))  # noqa: S102
    except SystemExit as stop:
        if stop.code is not None and not isinstance(stop.code, int):
            raise
        status = stop.code or 0
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # noqa: BLE001 - as the interpreter would
        trace = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        status = 1
    exit_early(status)
    sys.exit(status)


try:
    run()
finally:
    # The teardown must be able to collect `__main__`, or its destructors would not run.
    if CAN_FREEZE:
        gc.unfreeze()
