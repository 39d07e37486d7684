// Right only for small inputs: a path of a few thousand edges overflows an int.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, m;
    cin >> n >> m;
    vector<array<int, 3>> edges(m);
    for (auto& [u, v, w] : edges) cin >> u >> v >> w;
    vector<int> distance(n + 1, INT_MAX);
    distance[1] = 0;
    for (int round = 0; round < n; round++)
        for (auto [u, v, w] : edges)
            if (distance[u] != INT_MAX) distance[v] = min(distance[v], distance[u] + w);
    for (int v = 1; v <= n; v++) cout << (distance[v] == INT_MAX ? -1 : distance[v]) << "\n";
}
