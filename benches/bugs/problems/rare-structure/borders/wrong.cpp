// Mistake: to bound the time, it starts afresh after falling back three times.
#include <bits/stdc++.h>
using namespace std;

int main() {
    string s;
    cin >> s;
    vector<int> border(s.size());
    for (size_t i = 1; i < s.size(); i++) {
        int k = border[i - 1];
        for (int falls = 0; k > 0 && s[i] != s[k]; falls++) k = falls < 3 ? border[k - 1] : 0;
        border[i] = k + (s[i] == s[k]);
    }
    for (int length : border) cout << length << "\n";
}
