n, m = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(m)]
pairs = 0
for start in range(1, n + 1):
    seen = {start}
    for _ in range(n):
        seen |= {v for u, v in edges if u in seen}
    pairs += len(seen) - 1
print(pairs)
