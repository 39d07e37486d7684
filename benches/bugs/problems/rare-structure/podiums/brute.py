n = int(input())
a = list(map(int, input().split()))
podiums = 0
for width in range(4, n // 3 + 1):
    for i in range(n - 3 * width + 1):
        left, middle, right = a[i], a[i + width], a[i + 2 * width]
        steps = [left] * width + [middle] * width + [right] * width
        if middle > left > right and a[i : i + 3 * width] == steps:
            podiums += 1
print(podiums)
