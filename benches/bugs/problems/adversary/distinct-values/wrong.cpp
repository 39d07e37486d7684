// Mistake: multiples of the table's size all fall into one bucket of `unordered_map`.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    unordered_map<long long, int> count;
    while (n--) {
        long long x;
        cin >> x;
        count[x]++;
    }
    cout << count.size() << "\n";
}
