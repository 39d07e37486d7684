# Has nothing to choose from where no product is positive.
from itertools import combinations

input()
print(max(x * y for x, y in combinations(map(int, input().split()), 2) if x * y > 0))
