# Mistake: it assumes that the robot has settled after 5,000 rounds.
w, k = map(int, input().split())
s = input()


def play(cell: int) -> int:
    for command in s:
        cell = min(w, cell + 1) if command == "R" else max(1, cell - 1)
    return cell


cell = 1
for _ in range(min(k, 5000)):
    cell = play(cell)
print(cell)
