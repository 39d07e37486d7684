from math import isqrt


def is_prime(x: int) -> bool:
    return x >= 2 and all(x % d for d in range(2, isqrt(x) + 1))


n = int(input())
print("Yes" if any(is_prime(n - 2 * root**2) for root in range(isqrt(n // 2) + 1)) else "No")
