#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    vector<vector<pair<int, int>>> next(n + 1);
    while (m--) {
        int u, v, w;
        scanf("%d %d %d", &u, &v, &w);
        next[u].push_back({v, w});
    }
    vector<long long> distance(n + 1, -1);
    priority_queue<pair<long long, int>> queue;
    queue.push({distance[1] = 0, 1});
    while (!queue.empty()) {
        auto [negated, u] = queue.top();
        queue.pop();
        if (-negated > distance[u]) continue;
        for (auto [v, w] : next[u])
            if (distance[v] < 0 || distance[u] + w < distance[v]) {
                distance[v] = distance[u] + w;
                queue.push({-distance[v], v});
            }
    }
    for (int v = 1; v <= n; v++) printf("%lld\n", distance[v]);
}
