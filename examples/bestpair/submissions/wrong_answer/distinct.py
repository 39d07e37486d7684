# Never pairs two equal numbers, unless there are no others.
input()
a = sorted(set(map(int, input().split())))
print(max(a[0] * a[1], a[-2] * a[-1]) if len(a) > 1 else a[0] ** 2)
