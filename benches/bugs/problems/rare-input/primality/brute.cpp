#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    bool is_prime = true;
    for (int d = 2; d * d <= n; d++)
        if (n % d == 0) is_prime = false;
    puts(is_prime ? "Yes" : "No");
}
