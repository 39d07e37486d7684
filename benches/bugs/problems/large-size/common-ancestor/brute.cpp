#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, q;
    cin >> n >> q;
    vector<int> parent(n + 1);
    for (int v = 2; v <= n; v++) cin >> parent[v];
    while (q--) {
        int u, v;
        cin >> u >> v;
        while (u != v) {
            if (u > v) u = parent[u];
            else v = parent[v];
        }
        cout << u << "\n";
    }
}
