// Right only for small inputs: the arrays hold 20 vertices.
#include <bits/stdc++.h>
using namespace std;

int n, m;
bool edge[20][20], used[20];

int best(int u) {
    if (u == n) return 0;
    int pairs = best(u + 1);
    for (int v = u + 1; v < n; v++)
        if (edge[u][v] && !used[u] && !used[v]) {
            used[v] = true;
            pairs = max(pairs, 1 + best(u + 1));
            used[v] = false;
        }
    return pairs;
}

int main() {
    cin >> n >> m;
    while (m--) {
        int u, v;
        cin >> u >> v;
        edge[u - 1][v - 1] = edge[v - 1][u - 1] = true;
    }
    cout << best(0) << "\n";
}
