"""Answers `? x` with `<` if the secret is below x and with `>=` if not, until `! x`.

`test` has the names of the format, which describes the hidden input. `solution.send(...)`
writes a line, and int(lo, hi), ints(count, lo, hi), float(), word() and line() read what the
solution writes. A failed assert is a wrong answer.
"""

from typing import Any


def interact(test: Any, solution: Any) -> None:
    solution.send(test.n)
    queries = 0
    while (kind := solution.word()) == "?":
        queries += 1
        assert queries <= 20, "too many queries"
        solution.send("<" if test.secret < solution.int(1, test.n) else ">=")
    assert kind == "!", "expected ? or !"
    assert solution.int() == test.secret, "wrong guess"
