# Mistake: a multiple of the modulus has no inverse, and spoils every later prefix.
MOD = 10**9 + 7
n, q = map(int, input().split())
prefix = [1]
for x in map(int, input().split()):
    prefix.append(prefix[-1] * x % MOD)
for _ in range(q):
    left, right = map(int, input().split())
    print(prefix[right] * pow(prefix[left - 1], MOD - 2, MOD) % MOD)
