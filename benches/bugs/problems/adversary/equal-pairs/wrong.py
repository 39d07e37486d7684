# Mistake: integers hash to themselves, so chosen keys make a `dict` probe a long chain.
from collections import Counter

for _ in range(int(input())):
    n = int(input())
    counts = Counter(map(int, input().split()))
    print(sum(count * (count - 1) // 2 for count in counts.values()))
