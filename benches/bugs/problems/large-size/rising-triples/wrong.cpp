// Mistake: the count is an int, which overflows from a few thousand elements on.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    vector<int> tree(n + 1);
    int triples = 0;
    for (int i = 0; i < n; i++) {
        int x;
        scanf("%d", &x);
        long long smaller_before = 0;
        for (int j = x; j > 0; j -= j & -j) smaller_before += tree[j];
        for (int j = x; j <= n; j += j & -j) tree[j]++;
        triples += smaller_before * (n - x - (i - smaller_before));
    }
    cout << triples << "\n";
}
