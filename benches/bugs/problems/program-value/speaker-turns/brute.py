from itertools import groupby

names = [input() for _ in range(int(input()))]
print(len(list(groupby(names))))
