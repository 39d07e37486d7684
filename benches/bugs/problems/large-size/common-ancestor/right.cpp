#include <bits/stdc++.h>
using namespace std;

const int LEVELS = 17;
int up[LEVELS][100001], depth[100001];

int main() {
    int n, q;
    scanf("%d %d", &n, &q);
    for (int v = 2; v <= n; v++) {
        scanf("%d", &up[0][v]);
        depth[v] = depth[up[0][v]] + 1;
        for (int j = 1; j < LEVELS; j++) up[j][v] = up[j - 1][up[j - 1][v]];
    }
    while (q--) {
        int u, v;
        scanf("%d %d", &u, &v);
        if (depth[u] < depth[v]) swap(u, v);
        for (int j = LEVELS - 1; j >= 0; j--)
            if (depth[u] - depth[v] >= 1 << j) u = up[j][u];
        for (int j = LEVELS - 1; j >= 0; j--)
            if (up[j][u] != up[j][v]) u = up[j][u], v = up[j][v];
        printf("%d\n", u == v ? u : up[0][u]);
    }
}
