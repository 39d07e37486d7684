from math import isqrt

tests = [int(input()) for _ in range(int(input()))]
limit = isqrt(max(tests))
factors = [0] * (limit + 1)
has_square = [False] * (limit + 1)
for p in range(2, limit + 1):
    if factors[p] == 0:
        for multiple in range(p, limit + 1, p):
            factors[multiple] += 1
        for multiple in range(p * p, limit + 1, p * p):
            has_square[multiple] = True
terms = [d for d in range(1, limit + 1) if not has_square[d]]
for n in tests:
    print(sum(n // (d * d) * (-1 if factors[d] % 2 else 1) for d in terms))
