// Mistake: ten sweeps forth and back do not reach the end of a path that winds often.
#include <bits/stdc++.h>
using namespace std;

bool reached[1002][1002];

int main() {
    int h, w;
    cin >> h >> w;
    vector<string> grid(h);
    for (auto& row : grid) cin >> row;
    reached[1][1] = true;
    auto update = [&](int i, int j) {
        if (grid[i - 1][j - 1] == '.')
            reached[i][j] |= reached[i - 1][j] || reached[i + 1][j] || reached[i][j - 1] || reached[i][j + 1];
    };
    for (int sweep = 0; sweep < 10; sweep++) {
        for (int i = 1; i <= h; i++)
            for (int j = 1; j <= w; j++) update(i, j);
        for (int i = h; i >= 1; i--)
            for (int j = w; j >= 1; j--) update(i, j);
    }
    puts(reached[h][w] ? "Yes" : "No");
}
