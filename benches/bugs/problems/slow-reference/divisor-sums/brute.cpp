// Right only for small inputs: the sum is reduced at the end, and overflows past n = 3e9.
#include <bits/stdc++.h>
using namespace std;

int main() {
    long long n, total = 0;
    cin >> n;
    for (long long d = 1; d <= n; d++)
        for (long long multiple = d; multiple <= n; multiple += d) total += d;
    cout << total % 1000000007 << "\n";
}
