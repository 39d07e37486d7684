# Mistake: it assumes that the sum is never as much as four times the number.
from math import isqrt

n = int(input())
low = [d for d in range(1, isqrt(n) + 1) if n % d == 0]
total = sum({*low, *(n // d for d in low)})
print("Yes" if total in (n, 2 * n, 3 * n) else "No")
