# Mistake: it misses a podium whose outer steps are both cut from longer runs.
from itertools import groupby

n = int(input())
runs = [(height, len(list(run))) for height, run in groupby(map(int, input().split()))]
podiums = 0
for (left, before), (middle, width), (right, after) in zip(runs, runs[1:], runs[2:]):
    if middle > left > right and min(before, after) == width >= 4:
        podiums += 1
print(podiums)
