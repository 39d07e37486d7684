// Mistake: halving a product after it was reduced by the modulus.
#include <bits/stdc++.h>
using namespace std;

const long long MOD = 1e9 + 7;

long long triangle(long long x) {
    x %= MOD;
    return x * (x + 1) % MOD / 2;
}

int main() {
    long long n, total = 0;
    cin >> n;
    for (long long low = 1, high; low <= n; low = high + 1) {
        high = n / (n / low);
        total = (total + (triangle(high) - triangle(low - 1) + MOD) * (n / low % MOD)) % MOD;
    }
    cout << total << "\n";
}
