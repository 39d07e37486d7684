# Mistake: the allowance for rounding takes a number just below a large cube for that cube.
from math import isqrt

for _ in range(int(input())):
    n = int(input())
    cubes = int(n ** (1 / 3) + 1e-6)
    print(isqrt(n) + cubes - isqrt(cubes))
