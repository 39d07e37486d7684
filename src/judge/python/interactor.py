"""Calls a user's `interact(test, solution)` once for each test of an input.

The arguments are two files. The first holds the request, as JSON. The second gets the reason
for a verdict or, where that accepts, the number of bytes that the function has read.
"""

# A waiting process loads the modules named here once, and the user's file then finds them ready.
import bisect  # noqa: F401
import heapq  # noqa: F401
import json
import os
import random
import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from common import *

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
    why = call_on_each(request, lambda test, _: interact(test, solution), "interactor")
    solution._flush()
    return (RIGHT, str(solution._bytes_read())) if why is None else (WRONG, why)


def main() -> None:
    with open(sys.argv[-2], "rb") as request:
        code, message = verdict_of(judge, json.loads(request.read()))
    with open(sys.argv[-1], "wb") as output:
        output.write(message)
    sys.exit(code)


main()
