BLOCK = 128
n, q = map(int, input().split())
a = list(map(int, input().split()))
sums = [sum(a[i : i + BLOCK]) for i in range(0, n, BLOCK)]
added = [0] * len(sums)
for _ in range(q):
    kind, left, right, *rest = map(int, input().split())
    left -= 1
    first, last = left // BLOCK, (right - 1) // BLOCK
    total = 0
    for block in {first, last}:
        low, high = max(left, block * BLOCK), min(right, (block + 1) * BLOCK)
        if kind == 1:
            a[low:high] = [value + rest[0] for value in a[low:high]]
            sums[block] += rest[0] * (high - low)
        else:
            total += sum(a[low:high]) + added[block] * (high - low)
    inner = slice(first + 1, last)
    if kind == 1:
        added[inner] = [value + rest[0] for value in added[inner]]
    else:
        print(total + sum(sums[inner]) + BLOCK * sum(added[inner]))
