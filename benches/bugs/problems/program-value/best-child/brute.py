n = int(input())
parents = list(map(int, input().split()))
scores = list(map(int, input().split()))
for v in range(1, n + 1):
    children = [score for parent, score in zip(parents, scores) if parent == v]
    print(max(children) if children else "leaf")
