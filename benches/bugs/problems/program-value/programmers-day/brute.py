y = int(input())
leap = y % 4 == 0 and (y <= 1917 or y % 100 != 0 or y % 400 == 0)
lengths = [31, 28 + leap, 31, 30, 31, 30, 31, 31, 30]
days = [(month, day) for month, length in enumerate(lengths, 1) for day in range(1, length + 1)]
if y == 1918:
    days = [(month, day) for month, day in days if month != 2 or day >= 14]
print(days[255][1])
