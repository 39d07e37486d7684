// Right only for small inputs: `1 << n` is an int.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<int> a(n);
    for (int& x : a) cin >> x;
    long long best = 0;
    for (int mask = 0; mask < 1 << n; mask++) {
        long long sum = 0;
        for (int i = 0; i < n; i++)
            if (mask >> i & 1) sum += a[i];
        best = max(best, sum);
    }
    cout << best % 998244353 << "\n";
}
