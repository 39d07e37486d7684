from itertools import permutations


def solvable(values: list[float]) -> bool:
    if len(values) == 1:
        return abs(values[0] - 24) < 1e-9
    for i, j in permutations(range(len(values)), 2):
        x, y = values[i], values[j]
        rest = [value for k, value in enumerate(values) if k not in (i, j)]
        results = [x + y, x - y, x * y] + ([x / y] if y else [])
        if any(solvable([*rest, result]) for result in results):
            return True
    return False


print("Yes" if solvable(list(map(float, input().split()))) else "No")
