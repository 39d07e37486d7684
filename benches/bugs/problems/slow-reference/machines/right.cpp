#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, k;
    cin >> n >> k;
    vector<int> t(n);
    for (int& x : t) cin >> x;
    long long low = 0, high = 1e18;
    while (low < high) {
        long long middle = (low + high) / 2, made = 0;
        for (int x : t) made += min<long long>(middle / x, k);
        if (made >= k) high = middle;
        else low = middle + 1;
    }
    cout << low << "\n";
}
