#include <bits/stdc++.h>
using namespace std;

bool reached[1002][1002];

int main() {
    int h, w;
    cin >> h >> w;
    vector<string> grid(h);
    for (auto& row : grid) cin >> row;
    vector<pair<int, int>> pending{{1, 1}};
    while (!pending.empty()) {
        auto [i, j] = pending.back();
        pending.pop_back();
        if (i < 1 || i > h || j < 1 || j > w || grid[i - 1][j - 1] == '#' || reached[i][j]) continue;
        reached[i][j] = true;
        pending.insert(pending.end(), {{i - 1, j}, {i + 1, j}, {i, j - 1}, {i, j + 1}});
    }
    puts(reached[h][w] ? "Yes" : "No");
}
