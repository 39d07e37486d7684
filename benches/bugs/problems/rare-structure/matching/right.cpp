#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, m, pairs = 0;
    cin >> n >> m;
    vector<set<int>> next(n + 1);
    while (m--) {
        int u, v;
        cin >> u >> v;
        next[u].insert(v);
        next[v].insert(u);
    }
    // Each vertex stands on both sides, which makes two copies of the graph.
    vector<int> partner(n + 1), seen_in(n + 1);
    function<bool(int, int)> augment = [&](int u, int round) {
        if (exchange(seen_in[u], round) == round) return false;
        for (int v : next[u])
            if (!partner[v] || augment(partner[v], round)) {
                partner[v] = u;
                return true;
            }
        return false;
    };
    for (int u = 1; u <= n; u++) pairs += augment(u, u);
    cout << pairs / 2 << "\n";
}
