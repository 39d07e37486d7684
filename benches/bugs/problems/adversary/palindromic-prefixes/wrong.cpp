// Mistake: a polynomial hash modulo 2^64 collides on the Thue-Morse string, whatever its base.
#include <bits/stdc++.h>
using namespace std;

int main() {
    string s;
    cin >> s;
    int palindromes = 0;
    const unsigned long long BASE = 131;
    unsigned long long forth = 0, back = 0, power = 1;
    for (char c : s) {
        forth = forth * BASE + c;
        back += power * c;
        power *= BASE;
        palindromes += forth == back;
    }
    cout << palindromes << "\n";
}
