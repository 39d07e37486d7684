n = int(input())
children: list[list[int]] = [[] for _ in range(n + 1)]
for v, parent in enumerate(map(int, input().split()), 2):
    children[parent].append(v)
shape = [0] * (n + 1)
shapes: dict[tuple[int, ...], int] = {}
for v in range(n, 0, -1):
    shape[v] = shapes.setdefault(tuple(sorted(shape[c] for c in children[v])), len(shapes))
print(len(shapes))
