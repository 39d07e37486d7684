from math import isqrt

for _ in range(int(input())):
    n = int(input())
    print(sum(all(x % (d * d) for d in range(2, isqrt(x) + 1)) for x in range(1, n + 1)))
