#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, q;
    cin >> n >> q;
    vector<int> club(n + 1);
    iota(club.begin(), club.end(), 0);
    while (q--) {
        int kind, u, v;
        cin >> kind >> u;
        if (kind == 2) {
            cout << club[u] << "\n";
            continue;
        }
        cin >> v;
        int low = min(club[u], club[v]), high = max(club[u], club[v]);
        replace(club.begin(), club.end(), high, low);
    }
}
