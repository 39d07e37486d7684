"""Calls a user's `interact(test, solution)` once for each test of an input.

The arguments are two files. The first holds the request, as JSON. The second gets the reason
for a verdict or, where that accepts, the number of bytes that the function has read.
"""

import json
import os
import random
import resource
import struct
import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from common import *

REQUESTS, REPLIES, LONGEST_REQUEST = 3, 4, 4096
COPY_IS_WAITING, NEVER_REPLACED = 2, 3
CHUNK = 1 << 16
WHITE_SPACE = b"\n \t\r\f\v"


def as_words(value: object) -> str:
    if isinstance(value, (str, int, float)) or not hasattr(value, "__iter__"):
        return str(value)
    return " ".join(map(as_words, value))


class Solution(Reader):
    """Reads the solution's output as it comes, and writes to its input."""

    def __init__(self, opening: str) -> None:
        super().__init__("", AssertionError)
        self._unsent = [opening]
        self._unsent_size = 0
        # A word whose end has not arrived.
        self._begun: list[bytes] = []
        self._decoded = 0

    def send(self, *values: object) -> None:
        """Send one line. The items of a list stand for themselves."""
        line = as_words(values) + "\n"
        self._unsent.append(line)
        self._unsent_size += len(line)
        if self._unsent_size > CHUNK:
            self._flush()

    def _flush(self) -> None:
        data = memoryview("".join(self._unsent).encode(errors="surrogateescape"))
        self._unsent, self._unsent_size = [], 0
        while data:
            data = data[os.write(1, data) :]

    def _more(self) -> bool:
        self._flush()
        while True:
            chunk = os.read(0, CHUNK)
            is_whole = chunk[-1:] in WHITE_SPACE
            end = len(chunk) if is_whole else max(map(chunk.rfind, WHITE_SPACE)) + 1
            if end or not chunk:
                break
            self._begun.append(chunk)
        data = b"".join(self._begun) + chunk[:end]
        self._begun = [chunk[end:]]
        if data:
            # More is asked for only when white space is all that is left.
            self._lines_before += self._text.count("\n")
            self._text, self._at = data.decode(errors="surrogateescape"), 0
            self._decoded += len(data)
        return bool(data)

    def _bytes_read(self) -> Any:
        unread = self._text[self._at :].encode(errors="surrogateescape")
        return self._decoded - len(unread)


def judge(request: dict[str, Any]) -> tuple[int, str]:
    random.seed(int(request["seed"], 16))
    interact = load(request, "interact(test, solution)", "interactor")
    solution = Solution(request["opening"])
    why = call_on_each(
        request, lambda test, _: accepts(interact(test, solution)), "interactor"
    )
    if why is None:
        solution._unsent.append(request["closing"])
    solution._flush()
    return (RIGHT, str(solution._bytes_read())) if why is None else (WRONG, why)


def run(request_path: bytes, verdict_path: bytes) -> int:
    with open(request_path, "rb") as request:
        code, message = verdict_of(judge, json.loads(request.read()))
    with open(verdict_path, "wb") as verdict:
        verdict.write(message)
    return code


def reply(status: int, used: resource.struct_rusage, state: int) -> None:
    micros = int((used.ru_utime + used.ru_stime) * 1e6)
    os.write(REPLIES, struct.pack("4q", status, micros, used.ru_maxrss, state))


def run_many() -> None:
    """Each run executes the user's file anew, and the modules beside it."""
    path = sys.path[:]
    while request := os.read(REQUESTS, LONGEST_REQUEST):
        os.sched_setaffinity(0, os.sched_getaffinity(os.getppid()))
        known = set(sys.modules)
        code = run(*request[1:].split(b"\0")[-3:-1])
        folders = tuple(os.path.join(new, "") for new in sys.path if new not in path)
        for name in sys.modules.keys() - known:
            if str(getattr(sys.modules[name], "__file__", "")).startswith(folders):
                del sys.modules[name]
        sys.path[:] = path
        sys.stderr.flush()
        reply(code << 8, resource.getrusage(resource.RUSAGE_SELF), COPY_IS_WAITING)


def serve() -> None:
    """Be a waiting process, as exec/forked describes it.

    A fork would cost more than most dialogues do, so one copy makes run after run.
    It follows this process from core to core.
    """
    os.write(REPLIES, struct.pack("4q", 1, NEVER_REPLACED, 0, 0))
    while copy := os.fork():
        _, status, used = os.wait4(copy, 0)
        reply(status, used, 0)
    run_many()


if sys.argv[1] == "--serve":
    serve()
else:
    sys.exit(run(*map(os.fsencode, sys.argv[-2:])))
