n, k = map(int, input().split())
t = list(map(int, input().split()))
ready = t[:]
for _ in range(k):
    now = min(ready)
    machine = ready.index(now)
    ready[machine] += t[machine]
print(now)
