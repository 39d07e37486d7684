from itertools import combinations

for _ in range(int(input())):
    n = int(input())
    a = list(map(int, input().split()))
    print(sum(x == y for x, y in combinations(a, 2)))
