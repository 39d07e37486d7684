# Right only for small inputs: a deep tree passes the recursion limit.
n = int(input())
parents = list(map(int, input().split()))


def shape(v: int) -> str:
    children = [c for c, parent in enumerate(parents, 2) if parent == v]
    return "(" + "".join(sorted(shape(c) for c in children)) + ")"


print(len({shape(v) for v in range(1, n + 1)}))
