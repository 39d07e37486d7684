"""The waiting process of a Python program: a started interpreter that holds the script."""

import gc
import os
import sys

from . import copies, preload
from .ending import CAN_FREEZE, exit_early, has_destructors
from .sources import Sources

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

WITHOUT_LIBRARIES = "DISPROVE_WITHOUT_LIBRARIES"
# How a program depends on the hash seed, as exec/forked reads it.
IGNORES_SEED, SEES_SEED, SEES_SEED_AND_STARTS_SLOWLY = 0, 1, 2
PYPYS_DEEPEST_RECURSION = 10**6


def main_module(path: str) -> "ModuleType":
    """Make the `__main__` that `python SCRIPT` would give the script."""
    main = type(sys)("__main__")
    loader = sys.modules["_frozen_importlib_external"].SourceFileLoader
    vars(main).update(
        __loader__=loader("__main__", path),
        __builtins__=sys.modules["builtins"],
        __file__=path,
    )
    if "__annotations__" in vars(sys.modules["__main__"]):  # Until Python 3.14.
        main.__annotations__ = {}
    if sys.version_info < (3, 15):
        vars(main)["__cached__"] = None
    return main


def import_ahead(sources: Sources) -> bool:
    """Say whether any library was loaded. Where that had effects, start again without."""
    may_load_libraries = not os.environ.pop(WITHOUT_LIBRARIES, "")
    # Only /proc shows what an import did, and Apple's frameworks do not survive a fork.
    may_load_libraries &= sys.platform == "linux"
    preload.import_standard_modules(sources)
    environment = {**os.environ, WITHOUT_LIBRARIES: "1"}
    folder = os.getcwd()
    try:
        return may_load_libraries and preload.import_libraries(sources)
    except preload.ImportHadEffects:
        os.chdir(folder)
        for stream in (0, 1) if preload.has_files() else ():
            os.lseek(stream, 0, os.SEEK_SET)
        with open("/proc/self/cmdline", "rb") as file:
            os.execve(sys.executable, file.read().split(b"\0")[:-1], environment)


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


def make_room_for_recursion() -> None:
    """PyPy moves a stack of its own whenever the limit passes its highest, which a reused run may not do."""
    limit = sys.getrecursionlimit()
    try:
        sys.setrecursionlimit(PYPYS_DEEPEST_RECURSION)
    except MemoryError:
        pass  # Address space is limited, so such runs are forked.
    sys.setrecursionlimit(limit)


def await_run(sources: Sources, reuse_library: str, has_script_folder: bool) -> None:
    """Prepare all that runs share. This returns only in a copy, at the start of a run."""
    has_libraries = import_ahead(sources)
    needs_hooks = has_libraries or not sources.names.isdisjoint(("random", "statistics"))
    ffi = copies.hidden_ffi()
    fork = copies.cheapest_fork(ffi, needs_hooks)
    reuse = copies.load_reuse(ffi, reuse_library)
    seed_use = IGNORES_SEED
    if sources.may_see_hash_seed():
        seed_use = SEES_SEED_AND_STARTS_SLOWLY if has_libraries else SEES_SEED
    if has_script_folder:
        sys.path.insert(0, sources.folder)
    sources.serve_compiled_modules()
    fill_caches()
    if copies.IS_PYPY and "setrecursionlimit" in sources.names:
        make_room_for_recursion()
    # Otherwise each run might be the one to collect our garbage.
    gc.collect()
    if CAN_FREEZE:
        gc.freeze()

    request = copies.serve(fork, reuse, seed_use)
    preload.seed_anew()
    if len(request) > 1:
        arguments = os.fsdecode(request[1:-1]).split("\0")
        sys.argv[-len(arguments) :] = arguments


def run(has_script_folder: bool) -> None:
    """The arguments are this package's folder, the reuse library, the script and its own."""
    reuse_library = sys.argv[2]
    del sys.argv[:3], sys.path[0]
    sources = Sources(sys.argv[0])
    sys.modules["__main__"] = main_module(sys.argv[0])
    await_run(sources, reuse_library, has_script_folder)
    status = 0
    try:
        try:
            exec(sources.script, vars(sys.modules["__main__"]))  # noqa: S102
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
    finally:
        # The teardown must be able to collect `__main__`, or its destructors would not run.
        if CAN_FREEZE:
            gc.unfreeze()
