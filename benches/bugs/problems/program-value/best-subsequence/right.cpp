#include <bits/stdc++.h>
using namespace std;

const int MOD = 998244353;

int main() {
    int n, total = 0;
    cin >> n;
    while (n--) {
        int x;
        cin >> x;
        total += max(x, 0) % MOD;
        if (total >= MOD) total -= MOD;
    }
    cout << total << "\n";
}
