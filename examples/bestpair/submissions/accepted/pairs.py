from itertools import combinations

input()
print(max(x * y for x, y in combinations(map(int, input().split()), 2)))
