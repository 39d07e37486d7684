"""Calls a user's `check(test, out, ans)` once for each test of an input.

The request is JSON on standard input, and the reason for a verdict goes to standard output.
"""

import json
import os
import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from common import *


def bad_answer(message: str) -> Exception:
    return Unusable(f"it cannot read the trusted answer: {message}")


def judge(request: dict[str, Any]) -> tuple[int, str]:
    check = load(request, "check(test, out, ans)", "checker")
    out = Reader(request["output"], AssertionError)
    ans = None if request["answer"] is None else Reader(request["answer"], bad_answer)

    def call(test: Test, is_last: bool) -> bool:
        is_right = accepts(check(test, out, ans))
        if is_last and is_right:
            out._require_end()
        return is_right

    why = call_on_each(request, call, "checker")
    return (RIGHT, "") if why is None else (WRONG, why)


def main() -> None:
    code, message = verdict_of(judge, json.loads(sys.stdin.buffer.read()))
    os.write(1, message)
    sys.exit(code)


main()
