w, k = map(int, input().split())
s = input()
cell = 1
for _ in range(k):
    for command in s:
        step = 1 if command == "R" else -1
        if 1 <= cell + step <= w:
            cell += step
print(cell)
