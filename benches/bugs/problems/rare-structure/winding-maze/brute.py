# Right only for small inputs: a large open area passes the recursion limit.
h, w = map(int, input().split())
grid = [input() for _ in range(h)]
seen: set[tuple[int, int]] = set()


def visit(i: int, j: int) -> None:
    if 0 <= i < h and 0 <= j < w and grid[i][j] == "." and (i, j) not in seen:
        seen.add((i, j))
        for di, dj in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            visit(i + di, j + dj)


visit(0, 0)
print("Yes" if (h - 1, w - 1) in seen else "No")
