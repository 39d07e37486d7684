# Forgets that two negative numbers have a positive product.
input()
a = sorted(map(int, input().split()))
print(a[-2] * a[-1])
