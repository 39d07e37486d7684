"""Calls a user's `check(test, out, ans)` once for each test of an input.

The request is JSON on standard input. Exit code 42 accepts the output. 43 rejects it, and
44 says that the checker could not do its job; both print why.
"""

from __future__ import annotations

import builtins
import json
import math
import os
import re
import sys
import traceback
from typing import Any, NoReturn

RIGHT, WRONG, FAULT = 42, 43, 44
TOKEN = re.compile(r"\s*(\S+)", re.ASCII)
INTEGER = re.compile(r"[-+]?[0-9]{1,4000}")
REAL = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")


class BadAnswer(Exception):
    """The trusted answer is not what the checker reads."""


class Reader:
    """Reads an output by tokens or by lines, and raises `error` where it cannot."""

    def __init__(self, text: str, error: type[Exception]) -> None:
        self._text = text
        self._error = error
        self._at = 0

    def _fail(self, message: str) -> NoReturn:
        line = self._text.count("\n", 0, max(self._at - 1, 0)) + 1
        raise self._error(f"line {line}: {message}")

    def _token(self, wanted: str) -> str:
        found = TOKEN.match(self._text, self._at)
        if not found:
            self._fail(f"expected {wanted}, but the output ends")
        self._at = found.end()
        return found[1]

    def _check_bounds(self, value: Any, lo: Any, hi: Any) -> None:
        if lo is not None and value < lo:
            self._fail(f"{value} is below {lo}")
        if hi is not None and value > hi:
            self._fail(f"{value} is above {hi}")

    def word(self) -> str:
        return self._token("a word")

    def int(self, lo: Any = None, hi: Any = None) -> builtins.int:
        token = self._token("an integer")
        if not INTEGER.fullmatch(token):
            self._fail(f"expected an integer, got {token[:40]}")
        self._check_bounds(int(token), lo, hi)
        return int(token)

    def float(self, lo: Any = None, hi: Any = None) -> builtins.float:
        token = self._token("a number")
        if not REAL.fullmatch(token) or not math.isfinite(float(token)):
            self._fail(f"expected a number, got {token[:40]}")
        self._check_bounds(float(token), lo, hi)
        return float(token)

    def words(self, count: builtins.int) -> list[str]:
        return [self.word() for _ in range(count)]

    def ints(
        self, count: builtins.int, lo: Any = None, hi: Any = None
    ) -> list[builtins.int]:
        return [self.int(lo, hi) for _ in range(count)]

    def floats(
        self, count: builtins.int, lo: Any = None, hi: Any = None
    ) -> list[builtins.float]:
        return [self.float(lo, hi) for _ in range(count)]

    def line(self) -> str:
        """The rest of a line that has been begun, or else the next line."""
        is_begun = self._at > 0 and self._text[self._at - 1] != "\n"
        rest = self._to_line_end()
        return (rest.strip() or self._to_line_end()) if is_begun else rest

    def _to_line_end(self) -> str:
        if self._at >= len(self._text):
            self._fail("expected a line, but the output ends")
        start, end = self._at, self._text.find("\n", self._at)
        self._at = end + 1 if end >= 0 else len(self._text)
        return self._text[start : self._at].rstrip()

    def _require_end(self) -> None:
        if TOKEN.match(self._text, self._at):
            self._fail(f"{self.word()[:40]} is left over")


class Test:
    def __init__(self, text: str, names: dict[str, Any]) -> None:
        self.text = text
        vars(self).update(names)

    def __getattr__(self, name: str) -> NoReturn:
        names = ", ".join(vars(self))
        raise AttributeError(f"the test has no `{name}`, only {names}")


def leave(code: int, message: str) -> NoReturn:
    os.write(1, message[:2000].encode(errors="replace"))
    sys.exit(code)


def line_of(error: BaseException, request: dict[str, Any]) -> str:
    """The innermost line of the user's file that led to an error."""
    frames = traceback.walk_tb(error.__traceback__)
    own = [at for frame, at in frames if frame.f_code.co_filename == request["path"]]
    lines = request["source"].split("\n")
    return f"line {own[-1]}: {lines[own[-1] - 1].strip()}" if own else ""


def load(path: str, source: str) -> Any:
    code = compile(source, path, "exec", dont_inherit=True, optimize=0)
    if "check" not in code.co_names:
        leave(
            FAULT,
            "it defines no check(test, out, ans); a whole program is given as testlib:FILE or kattis:FILE",
        )
    folder = os.path.dirname(os.path.abspath(path))
    if folder not in sys.path:
        sys.path.insert(0, folder)
    module = sys.modules["checker"] = type(sys)("checker")
    module.__file__ = path
    exec(code, vars(module))  # noqa: S102
    return module.check


def judge(request: dict[str, Any]) -> tuple[int, str]:
    check, tests = load(request["path"], request["source"]), request["tests"]
    out = Reader(request["output"], AssertionError)
    ans = None if request["answer"] is None else Reader(request["answer"], BadAnswer)
    for number, test in enumerate(tests, 1):
        try:
            if check(Test(**test), out, ans) is False:
                return WRONG, "check returned False"
            if number == len(tests):
                out._require_end()
        except AssertionError as error:
            where = f"test {number}: " if len(tests) > 1 else ""
            why = str(error) or f"the checker fails at its {line_of(error, request)}"
            return WRONG, where + why
    return RIGHT, ""


def main() -> None:
    request = json.loads(sys.stdin.buffer.read())
    # What the checker prints must not mix with the verdict.
    sys.stdout = sys.stderr
    try:
        verdict = judge(request)
    except BadAnswer as error:
        verdict = FAULT, f"it cannot read the trusted answer: {error}"
    except Exception as error:  # noqa: BLE001 - any of them is the checker's fault
        verdict = FAULT, f"{type(error).__name__}: {error}\n  {line_of(error, request)}"
    leave(*verdict)


main()
