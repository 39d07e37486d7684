n, q = map(int, input().split())
a = list(map(int, input().split()))
for _ in range(q):
    kind, left, right, *rest = map(int, input().split())
    if kind == 1:
        for i in range(left - 1, right):
            a[i] += rest[0]
    else:
        print(sum(a[left - 1 : right]))
