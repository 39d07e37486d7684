MOD = 10**9 + 7
n, q = map(int, input().split())
prefix = [1]
zeros = [0]
for x in map(int, input().split()):
    prefix.append(prefix[-1] * (x % MOD or 1) % MOD)
    zeros.append(zeros[-1] + (x % MOD == 0))
for _ in range(q):
    left, right = map(int, input().split())
    product = prefix[right] * pow(prefix[left - 1], MOD - 2, MOD) % MOD
    print(product if zeros[right] == zeros[left - 1] else 0)
