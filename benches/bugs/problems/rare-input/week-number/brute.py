from datetime import date, timedelta

y, d = map(int, input().split())
print((date(y, 1, 1) + timedelta(days=d - 1)).isocalendar().week)
