"""Tries every subarray."""

n = int(input())
a = input().split()
print(max(j - i for j in range(n + 1) for i in range(j) if len(set(a[i:j])) == 1))
