# Mistake: it forgets the days that were skipped in the year of the change.
y = int(input())
if y < 1918:
    print(12 if y % 4 == 0 else 13)
else:
    print(12 if y % 400 == 0 or (y % 4 == 0 and y % 100 != 0) else 13)
