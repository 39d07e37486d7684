"""Ends a run as the interpreter would, but sooner."""

import _thread
import atexit
import gc
import io
import os
import sys

NOTHING_TO_FLUSH = (io.BytesIO, io.StringIO, io.BufferedReader)
CAN_FREEZE = hasattr(gc, "freeze")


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
    if not CAN_FREEZE:
        return
    try:
        # Frozen objects are not listed, so these are the script's own.
        if has_destructors(gc.get_objects()):
            return
        for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
            if stream is not None:
                stream.flush()
        if "ctypes" in sys.modules:
            # The script may have printed through the C library.
            sys.modules["ctypes"].CDLL(None).fflush(None)
    except Exception:  # noqa: BLE001 - the teardown meets it again, and reports it
        return
    os._exit(status & 0xFF)
