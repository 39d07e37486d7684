for _ in range(int(input())):
    n = int(input())
    liked = set()
    for power in (2, 3):
        base = 1
        while base**power <= n:
            liked.add(base**power)
            base += 1
    print(len(liked))
