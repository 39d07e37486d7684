#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    map<long long, int> count;
    while (n--) {
        long long x;
        cin >> x;
        count[x]++;
    }
    cout << count.size() << "\n";
}
