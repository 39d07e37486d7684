// The largest sum of a non-empty subarray, from the least prefix sum so far.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    long long best = LLONG_MIN, sum = 0, least = 0;
    for (long long value; n-- && cin >> value; least = min(least, sum)) {
        sum += value;
        best = max(best, sum - least);
    }
    cout << best << "\n";
}
