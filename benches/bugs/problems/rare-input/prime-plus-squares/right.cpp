#include <bits/stdc++.h>
using namespace std;

bool is_prime(int x) {
    for (int d = 2; d * d <= x; d++)
        if (x % d == 0) return false;
    return x >= 2;
}

int main() {
    int n;
    cin >> n;
    if (n % 2 == 0) {
        int root = lround(sqrt(n / 2 - 1));
        puts(2 + 2 * root * root == n ? "Yes" : "No");
        return 0;
    }
    bool found = false;
    for (int root = 0; !found && 2 * root * root < n; root++) found = is_prime(n - 2 * root * root);
    puts(found ? "Yes" : "No");
}
