// Mistake: the number that stands for no child is also a valid score.
#include <bits/stdc++.h>
using namespace std;

const int NONE = -987654321;

int main() {
    int n;
    cin >> n;
    vector<int> parent(n + 1), best(n + 1, NONE);
    for (int v = 2; v <= n; v++) cin >> parent[v];
    for (int v = 2; v <= n; v++) {
        int score, &slot = best[parent[v]];
        cin >> score;
        if (slot == NONE || score > slot) slot = score;
    }
    for (int v = 1; v <= n; v++) cout << (best[v] == NONE ? "leaf" : to_string(best[v])) << "\n";
}
