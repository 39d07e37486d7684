// Right only for small inputs: `1 << n` is an int.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto& x : a) cin >> x;
    int best = 0;
    for (int mask = 0; mask < 1 << n; mask++) {
        bool differ = true;
        for (int i = 0; i < n; i++)
            for (int j = 0; j < i; j++)
                if (mask >> i & mask >> j & 1 && a[i] == a[j]) differ = false;
        if (differ) best = max(best, __builtin_popcount(mask));
    }
    cout << best << "\n";
}
