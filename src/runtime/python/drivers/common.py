"""What the drivers of checkers and of interactors share. Each is run with this before it.

Exit code 42 accepts the solution. 43 rejects it, and 44 says that the user's function could
not do its job.
"""

from __future__ import annotations

import builtins
import functools
import math
import os
import re
import sys
import traceback
import warnings
from collections.abc import Callable
from typing import Any, NoReturn

RIGHT, WRONG, FAULT = 42, 43, 44
TOKEN = re.compile(r"\s*(\S+)", re.ASCII)
# Converting digits takes quadratic time, which an endless number must not cost the checker.
INTEGER = re.compile(r"[-+]?[0-9]{1,200000}")
REAL = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")


class Unusable(Exception):
    """The function cannot judge, for the reason given."""


class Reader:
    """Reads an output by tokens or by lines, and raises `error` where it cannot."""

    def __init__(self, text: str, error: Callable[[str], Exception]) -> None:
        self._text = text
        self._error = error
        self._at = 0
        self._lines_before = 0

    def _more(self) -> bool:
        """Add to the text, up to white space or its very end. Say whether there was more."""
        return False

    def _fail(self, message: str) -> NoReturn:
        line = self._text.count("\n", 0, max(self._at - 1, 0)) + 1
        raise self._error(f"line {self._lines_before + line}: {message}")

    def _token(self, wanted: str) -> str:
        found = TOKEN.match(self._text, self._at)
        while not found:
            if not self._more():
                self._fail(f"expected {wanted}, but the output ends")
            found = TOKEN.match(self._text, self._at)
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
        parts: list[str] = []
        while self._at < len(self._text) or self._more():
            start, end = self._at, self._text.find("\n", self._at)
            self._at = end + 1 if end >= 0 else len(self._text)
            parts.append(self._text[start : self._at])
            if end >= 0:
                break
        if not parts:
            self._fail("expected a line, but the output ends")
        return "".join(parts).rstrip()

    def _require_end(self) -> None:
        if TOKEN.match(self._text, self._at):
            self._fail(f"{self.word()[:40]} is left over")


class Test:
    def __init__(self, number: int, text: str, names: dict[str, Any]) -> None:
        self.text = text
        self.number = number
        vars(self).update(names)

    def __getattr__(self, name: str) -> NoReturn:
        names = ", ".join(vars(self))
        raise AttributeError(f"the test has no `{name}`, only {names}")


def line_of(error: BaseException, request: dict[str, Any]) -> str:
    """The innermost line of the user's file that led to an error."""
    frames = traceback.walk_tb(error.__traceback__)
    own = [at for frame, at in frames if frame.f_code.co_filename == request["path"]]
    lines = request["source"].split("\n")
    return f"line {own[-1]}: {lines[own[-1] - 1].strip()}" if own else ""


@functools.lru_cache(maxsize=1)
def compiled(source: str, path: str) -> Any:
    # `assert (condition, "message")` tests a tuple, and so would accept every output.
    warnings.filterwarnings("error", "assertion is always true", SyntaxWarning)
    return compile(source, path, "exec", dont_inherit=True, optimize=0)


def load(request: dict[str, Any], signature: str, module_name: str) -> Any:
    path, name = request["path"], signature.partition("(")[0]
    code = compiled(request["source"], path)
    if name not in code.co_names:
        raise Unusable(
            f"it defines no {signature}; a whole program is given as testlib:FILE or kattis:FILE"
        )
    folder = os.path.dirname(os.path.abspath(path))
    if folder not in sys.path:
        sys.path.insert(0, folder)
    module = sys.modules[module_name] = type(sys)(module_name)
    module.__file__ = path
    exec(code, vars(module))  # noqa: S102
    return getattr(module, name)


def accepts(result: object) -> bool:
    """What a function's result says. A message or an exit code could mean either."""
    if result is None:
        return True
    # The second is NumPy's.
    if type(result).__name__ in ("bool", "bool_"):
        return bool(result)
    raise Unusable(
        f"it returned {result!r:.60}; reject with `assert`, or return True or False"
    )


def call_on_each(
    request: dict[str, Any], call: Callable[[Test, bool], bool], name: str
) -> str | None:
    """Why the function rejects a test, if it does. `call` is told which test is the last."""
    tests = request["tests"]
    for number, test in enumerate(tests, 1):
        try:
            if not call(Test(number, **test), number == len(tests)):
                return f"the {name} returned False"
        except AssertionError as error:
            where = f"test {number}: " if len(tests) > 1 else ""
            why = str(error) or f"the {name} fails at its {line_of(error, request)}"
            return where + why
    return None


def verdict_of(
    judge: Callable[[dict[str, Any]], tuple[int, str]], request: dict[str, Any]
) -> tuple[int, bytes]:
    # An input may hold integers of more digits than Python converts by default.
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    # What the function prints must not mix with what the driver writes.
    sys.stdout = sys.stderr
    try:
        code, message = judge(request)
    except Unusable as error:
        code, message = FAULT, str(error)
    except Exception as error:  # noqa: BLE001 - any of them is the function's fault
        code = FAULT
        message = f"{type(error).__name__}: {error}\n  {line_of(error, request)}"
    return code, message[:2000].encode(errors="replace")
