from math import isqrt

for _ in range(int(input())):
    n = int(input())
    cubes = int(n ** (1 / 3) + 1e-6)
    if cubes**3 > n:
        cubes -= 1
    print(isqrt(n) + cubes - isqrt(cubes))
