// Mistake: pairing a vertex of least degree with its neighbour of least degree is only nearly always best.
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
    auto is_rarer = [&](int u, int v) { return next[u].size() < next[v].size(); };
    while (true) {
        int u = 0;
        for (int v = 1; v <= n; v++)
            if (!next[v].empty() && (u == 0 || is_rarer(v, u))) u = v;
        if (u == 0) break;
        int v = *min_element(next[u].begin(), next[u].end(), is_rarer);
        for (int gone : {u, v}) {
            for (int other : next[gone]) next[other].erase(gone);
            next[gone].clear();
        }
        pairs++;
    }
    cout << pairs << "\n";
}
