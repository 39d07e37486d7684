from fractions import Fraction
from itertools import permutations


def results(cards: tuple[int, ...]) -> set[Fraction]:
    if len(cards) == 1:
        return {Fraction(cards[0])}
    made = set()
    for cut in range(1, len(cards)):
        for x in results(cards[:cut]):
            for y in results(cards[cut:]):
                made |= {x + y, x - y, x * y}
                if y:
                    made.add(x / y)
    return made


hands = permutations(map(int, input().split()))
print("Yes" if any(24 in results(hand) for hand in hands) else "No")
