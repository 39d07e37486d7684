from heapq import heapify, heappop, heappush

n, q = map(int, input().split())
a = list(map(int, input().split()))
heap = [(-x, i) for i, x in enumerate(a)]
heapify(heap)
for _ in range(q):
    i, x = map(int, input().split())
    a[i - 1] = x
    heappush(heap, (-x, i - 1))
    while a[heap[0][1]] != -heap[0][0]:
        heappop(heap)
    print(-heap[0][0])
