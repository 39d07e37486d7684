n, k = map(int, input().split())
to = list(map(int, input().split()))
town = 1
for _ in range(k):
    town = to[town - 1]
print(town)
