"""Tries every pair."""

n, target = map(int, input().split())
a = list(map(int, input().split()))
pairs = [(i, j) for i in range(n) for j in range(i) if a[i] + a[j] == target]
print(f"YES\n{pairs[-1][0] + 1} {pairs[-1][1] + 1}" if pairs else "NO")
