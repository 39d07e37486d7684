// The largest sum of a non-empty subarray, with 100 MB of global arrays.
#include <bits/stdc++.h>
using namespace std;

long long a[6500000], ending_at[6500000];

int main() {
    int n;
    cin >> n;
    for (int i = 1; i <= n; i++) cin >> a[i];
    for (int i = 1; i <= n; i++) ending_at[i] = max(ending_at[i - 1] + a[i], a[i]);
    cout << *max_element(ending_at + 1, ending_at + n + 1) << "\n";
}
