#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, m;
    cin >> n >> m;
    vector<unsigned long long> reach(n);
    for (int v = 0; v < n; v++) reach[v] = 1ULL << v;
    while (m--) {
        int u, v;
        cin >> u >> v;
        reach[u - 1] |= 1ULL << (v - 1);
    }
    for (int via = 0; via < n; via++)
        for (auto& mask : reach)
            if (mask >> via & 1) mask |= reach[via];
    int pairs = 0;
    for (int u = 0; u < n; u++)
        for (int v = 0; v < n; v++) pairs += u != v && reach[u] >> v & 1;
    cout << pairs << "\n";
}
