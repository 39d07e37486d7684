"""The largest sum of a non-empty subarray, in one pass."""

input()
values = list(map(int, input().split()))
best, ending_here = values[0], 0
for value in values:
    ending_here = max(ending_here + value, value)
    best = max(best, ending_here)
print(best)
