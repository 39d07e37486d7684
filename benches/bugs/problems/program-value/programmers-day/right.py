y = int(input())
if y < 1918:
    print(12 if y % 4 == 0 else 13)
elif y == 1918:
    print(26)
else:
    print(12 if y % 400 == 0 or (y % 4 == 0 and y % 100 != 0) else 13)
