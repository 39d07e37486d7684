#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<int> a(n);
    for (int& x : a) cin >> x;
    long long triples = 0;
    for (int j = 0; j < n; j++) {
        long long before = 0, after = 0;
        for (int i = 0; i < j; i++) before += a[i] < a[j];
        for (int k = j + 1; k < n; k++) after += a[k] > a[j];
        triples += before * after;
    }
    cout << triples << "\n";
}
