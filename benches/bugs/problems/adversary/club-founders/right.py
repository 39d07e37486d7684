n, q = map(int, input().split())
parent = list(range(n + 1))


def find(v: int) -> int:
    while parent[v] != v:
        parent[v] = parent[parent[v]]
        v = parent[v]
    return v


for _ in range(q):
    kind, *people = map(int, input().split())
    roots = [find(v) for v in people]
    if kind == 1:
        parent[max(roots)] = min(roots)
    else:
        print(roots[0])
