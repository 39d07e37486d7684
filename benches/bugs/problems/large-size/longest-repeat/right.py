s = input()


def common(i: int, j: int) -> int:
    low, high = 0, len(s) - max(i, j)
    while low < high:
        middle = (low + high + 1) // 2
        if s[i : i + middle] == s[j : j + middle]:
            low = middle
        else:
            high = middle - 1
    return low


order = sorted(range(len(s)), key=lambda i: s[i:])
print(max(map(common, order, order[1:]), default=0))
