from math import isqrt

n = int(input())
is_prime = n == 2 or (n % 2 == 1 and all(n % d for d in range(3, isqrt(n) + 1, 2)))
print("Yes" if is_prime else "No")
