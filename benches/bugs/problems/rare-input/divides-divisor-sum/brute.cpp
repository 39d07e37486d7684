#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    long long total = 0;
    for (int d = 1; d * d <= n; d++)
        if (n % d == 0) total += d * d == n ? d : d + n / d;
    puts(total % n == 0 ? "Yes" : "No");
}
