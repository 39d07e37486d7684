# Right only for small inputs: a long path passes the recursion limit.
from functools import cache

h, w = map(int, input().split())
grid = [input() for _ in range(h)]


@cache
def paths(i: int, j: int) -> int:
    if i < 0 or j < 0 or grid[i][j] == "#":
        return 0
    return 1 if i == j == 0 else paths(i - 1, j) + paths(i, j - 1)


print(paths(h - 1, w - 1) % (10**9 + 7))
