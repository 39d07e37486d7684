bill = 0
for _ in range(int(input())):
    price, quantity = map(int, input().split())
    bill += sum([price] * quantity)
if bill < 34990:
    bill += 790
print(bill)
