import re
import sys

INTEGER = "(0|-?[1-9][0-9]*)"
text = sys.stdin.read()
assert re.fullmatch(f"{INTEGER}\n{INTEGER}( {INTEGER})*\n", text), "not two lines of integers"
n, *a = map(int, text.split())
assert 2 <= n <= 1000, "n is out of range"
assert len(a) == n, "the list does not have n numbers"
assert all(abs(x) <= 10**9 for x in a), "a number is out of range"
sys.exit(42)
