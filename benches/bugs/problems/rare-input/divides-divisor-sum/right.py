from math import isqrt

n = int(input())
low = [d for d in range(1, isqrt(n) + 1) if n % d == 0]
total = sum({*low, *(n // d for d in low)})
print("Yes" if total % n == 0 else "No")
