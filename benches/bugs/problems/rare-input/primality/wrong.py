# Mistake: Fermat's test takes some composite numbers for primes.
n = int(input())
is_prime = n in (2, 3, 5) or all(pow(base, n - 1, n) == 1 for base in (2, 3, 5))
print("Yes" if is_prime else "No")
