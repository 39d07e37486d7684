"""Accepts any two positions whose values add up to the target, or NO if there are none.

`test` has the names of the format; `disprove infer` shows those of a guessed one. `out`
reads the solution's output and `ans` the reference's, with int(lo, hi), ints(count, lo, hi),
float(), word() and line(). A failed assert is a wrong answer.
"""

from typing import Any


def check(test: Any, out: Any, ans: Any) -> None:
    verdict = out.word()
    assert verdict in ("YES", "NO"), "expected YES or NO"
    if verdict == "YES":
        i, j = out.ints(2, 1, test.n)
        assert i != j, "the two positions are the same"
        assert test.a[i - 1] + test.a[j - 1] == test.target, "the sum is wrong"
    if ans is not None and ans.word() == "YES":
        ans.ints(2)
        assert verdict == "YES", "there is such a pair"
