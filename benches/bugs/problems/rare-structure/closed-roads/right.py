n, m = map(int, input().split())
closed: list[set[int]] = [set() for _ in range(n + 1)]
for _ in range(m):
    u, v = map(int, input().split())
    closed[u].add(v)
    closed[v].add(u)
unseen = set(range(2, n + 1))
layer = [1]
roads = 0
while layer and n in unseen:
    reached: list[int] = []
    for u in layer:
        reached += unseen - closed[u]
        unseen = unseen & closed[u]
    layer = reached
    roads += 1
print(-1 if n in unseen else roads)
