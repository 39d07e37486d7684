"""Makes an uncaught exception in any thread, or at exit, end the process with exit code 1.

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


def ending_the_process(report: "Hook", is_fatal: "Hook") -> "Hook":
    def hook(details: "Any") -> None:
        if not is_fatal(details):
            report(details)
            return
        try:
            report(details)
            sys.stdout.flush()
        finally:
            os._exit(1)

    return hook


def is_own_work(details: "Any") -> bool:
    """A thread of `_thread` or an `atexit` function is, and a destructor is not."""
    where = details.err_msg or ""
    is_exit = issubclass(details.exc_type, SystemExit)
    return "thread started" in where or ("atexit" in where and not is_exit)


def watch_threads() -> None:
    # Importing `threading` is slow, so the hook is put where that module will find it.
    if hasattr(_thread, "_excepthook") and "threading" not in sys.modules:
        module, name = vars(_thread), "_excepthook"
    else:
        module, name = vars(__import__("threading")), "excepthook"
    module[name] = ending_the_process(
        module[name], lambda details: not issubclass(details.exc_type, SystemExit)
    )
    sys.unraisablehook = ending_the_process(sys.unraisablehook, is_own_work)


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
