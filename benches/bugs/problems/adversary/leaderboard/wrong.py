# Mistake: the whole array is scanned whenever its only maximum falls, which every query can cause.
n, q = map(int, input().split())
a = list(map(int, input().split()))
best = max(a)
ties = a.count(best)
for _ in range(q):
    i, x = map(int, input().split())
    ties += (x == best) - (a[i - 1] == best)
    a[i - 1] = x
    if x > best:
        best, ties = x, 1
    elif ties == 0:
        best = max(a)
        ties = a.count(best)
    print(best)
