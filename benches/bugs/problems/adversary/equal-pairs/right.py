from collections import Counter

for _ in range(int(input())):
    n = int(input())
    counts = Counter(input().split())
    print(sum(count * (count - 1) // 2 for count in counts.values()))
