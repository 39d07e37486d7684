// Mistake: it guesses from the first few that every odd number is, but two of four digits are not.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    if (n % 2 == 0) {
        int root = lround(sqrt(n / 2 - 1));
        puts(2 + 2 * root * root == n ? "Yes" : "No");
        return 0;
    }
    puts("Yes");
}
