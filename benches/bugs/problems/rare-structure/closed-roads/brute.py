n, m = map(int, input().split())
closed = {frozenset(map(int, input().split())) for _ in range(m)}
distance = {1: 0}
queue = [1]
for u in queue:
    for v in range(1, n + 1):
        if v not in distance and frozenset((u, v)) not in closed:
            distance[v] = distance[u] + 1
            queue.append(v)
print(distance.get(n, -1))
