w, k = map(int, input().split())
s = input()


def play(cell: int) -> int:
    for command in s:
        cell = min(w, cell + 1) if command == "R" else max(1, cell - 1)
    return cell


drift = max(0, s.count("R") - s.count("L"))
print(min(play(w), play(1) + (k - 1) * drift))
