# Mistake: the two terms are reduced by the modulus, but their sum is not.
MOD = 10**9 + 7
h, w = map(int, input().split())
ways = [0] * (w + 1)
ways[1] = 1
for _ in range(h):
    for j, cell in enumerate(input(), 1):
        ways[j] = ways[j] % MOD + ways[j - 1] % MOD if cell == "." else 0
print(ways[w])
