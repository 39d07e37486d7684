#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    long long k;
    cin >> n >> k;
    vector<int> to(n + 1), visited_at(n + 1, -1);
    for (int i = 1; i <= n; i++) cin >> to[i];
    int town = 1;
    if (k > 200000) {
        int moves = 0;
        for (; visited_at[town] < 0; town = to[town]) visited_at[town] = moves++;
        k = (k - moves) % (moves - visited_at[town]);
    }
    while (k--) town = to[town];
    cout << town << "\n";
}
