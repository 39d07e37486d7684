# Mistake: a subtree is known by the size, height and leaves of each child, which two shapes can share.
n = int(input())
children: list[list[int]] = [[] for _ in range(n + 1)]
for v, parent in enumerate(map(int, input().split()), 2):
    children[parent].append(v)
size, height, leaves = [1] * (n + 1), [0] * (n + 1), [1] * (n + 1)
shapes = set()
for v in range(n, 0, -1):
    if children[v]:
        size[v] += sum(size[c] for c in children[v])
        height[v] = 1 + max(height[c] for c in children[v])
        leaves[v] = sum(leaves[c] for c in children[v])
    shapes.add(tuple(sorted((size[c], height[c], leaves[c]) for c in children[v])))
print(len(shapes))
