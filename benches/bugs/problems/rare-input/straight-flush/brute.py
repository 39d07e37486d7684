hand = {input() for _ in range(5)}
wins = [{f"{(low + i) % 13 + 1} {suit}" for i in range(5)} for low in range(10) for suit in "CDHS"]
print("Yes" if hand in wins else "No")
