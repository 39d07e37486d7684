"""Imports, once for all runs, the installed modules that the program imports."""

import _thread
import builtins
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .sources import Sources

# Importing these starts no thread, and keeps nothing that should differ between runs,
# but for the state of `random`, which each run seeds anew.
SAFE_TO_IMPORT = """
    abc array bisect cmath collections contextlib copy dataclasses datetime decimal enum
    fractions functools graphlib heapq itertools json math numbers operator pprint queue
    random re statistics string struct threading time traceback types typing __future__
"""


class ImportHadEffects(Exception):
    """An import did what each run must do for itself, so this process cannot serve."""


def import_standard_modules(sources: "Sources") -> None:
    """Import the common modules that the program names, unless it has its own."""
    before = set(sys.modules)
    for name in sources.names.intersection(SAFE_TO_IMPORT.split()):
        try_import(name)
    added = set(sys.modules) - before
    if added & sources.local_names:
        for name in added:
            del sys.modules[name]


def import_libraries(sources: "Sources") -> bool:
    """Import all its other modules, and say whether there were any."""
    wanted = [name for name in sources.imports if is_missing(name)]
    if not wanted or may_steer_imports(sources.names):
        return False
    try_import("random")
    before, modules_before = surroundings(), set(sys.modules)
    # An import may show that a later name is an attribute, which a submodule must not replace.
    for name in filter(is_missing, wanted):
        try_import(name)
    for name in wanted:
        import_lazy_parts(name, sources.names)
    added = set(sys.modules) - modules_before
    is_shadowed = not sources.local_names.isdisjoint(added | {"random"})
    if is_shadowed or surroundings() != before or has_lasting_threads():
        raise ImportHadEffects
    return bool(added)


def is_missing(name: str) -> bool:
    parent, _, last = name.rpartition(".")
    is_attribute = parent in sys.modules and (
        last == "*" or hasattr(sys.modules[parent], last)
    )
    return name not in sys.modules and not is_attribute


def may_steer_imports(names: "set[str]") -> bool:
    """Whether the program may first change what an import finds, or how it behaves."""
    hooks = ("environ", "putenv", "meta_path", "path_hooks")
    return {"path", "insert"} <= names or not names.isdisjoint(hooks)


def try_import(name: str) -> None:
    try:
        __import__(name)
    except ImportError:
        return
    except BaseException as error:
        raise ImportHadEffects from error


def import_lazy_parts(name: str, used: "set[str]") -> None:
    """A package may import a part, such as `numpy.random`, only at its first use."""
    package = sys.modules.get(name)
    if package and "__getattr__" in vars(package):
        for part in used.intersection(dir(package)).difference(vars(package)):
            try_import(f"{name}.{part}")


def has_files() -> bool:
    """Whether input and output are files. In a dialogue they are pipes."""
    return os.path.isfile(0)


def surroundings() -> object:
    """What an import might change that bears on a run."""
    sys.stdout.flush()
    return (
        has_files() and os.lseek(0, 0, os.SEEK_CUR),
        os.fstat(1).st_size,
        os.listdir("/proc/self/fd"),
        (sys.stdin, sys.stdout, sys.stderr, sys.getrecursionlimit()),
        {name: id(value) for name, value in vars(builtins).items()},
        "random" in sys.modules and sys.modules["random"].getstate(),
    )


def has_lasting_threads() -> bool:
    """A copy gets no threads. A library that is ready for that ends its own at a fork."""
    if _thread._count():
        return True
    if len(os.listdir("/proc/self/task")) == 1:
        return False
    child = os.fork()
    if not child:
        os._exit(0)
    os.waitpid(child, 0)
    # A thread that has been joined may stay in the list for a moment.
    for _ in range(100):
        if len(os.listdir("/proc/self/task")) == 1:
            return False
        __import__("time").sleep(0.001)
    return True


def seed_anew() -> None:
    for name in ("random", "numpy.random"):
        if name in sys.modules:
            sys.modules[name].seed()
