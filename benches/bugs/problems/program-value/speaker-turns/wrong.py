# Mistake: the word that stands for no speaker is also a valid name.
previous = "nobody"
turns = 0
for _ in range(int(input())):
    name = input()
    if name != previous:
        turns += 1
    previous = name
print(turns)
