from math import prod

n, q = map(int, input().split())
a = list(map(int, input().split()))
for _ in range(q):
    left, right = map(int, input().split())
    print(prod(a[left - 1 : right]) % (10**9 + 7))
