"""Reports an uncaught exception in a thread, or at exit, in words that build/runtime.rs looks for.

Python imports this as it starts, from the first folder of PYTHONPATH.
"""

import _thread
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Hook = Callable[[Any], object]


def also_reporting(report: "Hook", is_failure: "Hook") -> "Hook":
    def hook(details: "Any") -> None:
        try:
            report(details)
        finally:
            if is_failure(details):
                # The program may have replaced `sys.stderr`.
                line = "\nA thread or an exit handler ended with " + repr(details.exc_value)
                os.write(2, line.encode(errors="replace")[:300] + b"\n")

    return hook


def is_error(details: "Any") -> bool:
    """`sys.exit("message")` is one, though in a thread Python passes over it in silence."""
    is_exit = issubclass(details.exc_type, SystemExit)
    return not is_exit or getattr(details.exc_value, "code", None) not in (None, 0)


def is_error_in_own_work(details: "Any") -> bool:
    """A thread of `_thread` or an `atexit` function is the program's work, and a destructor is not."""
    where = details.err_msg or ""
    return ("thread started" in where or "atexit" in where) and is_error(details)


def watch_threads() -> None:
    # Importing `threading` is slow, so the hook is put where that module will find it.
    if hasattr(_thread, "_excepthook") and "threading" not in sys.modules:
        module, name = vars(_thread), "_excepthook"
    else:
        module, name = vars(__import__("threading")), "excepthook"
    module[name] = also_reporting(module[name], is_error)
    sys.unraisablehook = also_reporting(sys.unraisablehook, is_error_in_own_work)


def step_aside() -> None:
    """Leave the search path, and load the installation's own module of this name."""
    folder = os.path.dirname(__file__)
    sys.path[:] = [entry for entry in sys.path if entry != folder]
    this = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError:
        sys.modules[__name__] = this


step_aside()
if hasattr(sys, "unraisablehook"):  # Both hooks came with Python 3.8.
    watch_threads()
