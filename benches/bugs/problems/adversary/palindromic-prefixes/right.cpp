#include <bits/stdc++.h>
using namespace std;

int main() {
    string s;
    cin >> s;
    int palindromes = 0;
    s += "#" + string(s.rbegin(), s.rend());
    vector<int> border(s.size());
    for (size_t i = 1; i < s.size(); i++) {
        int k = border[i - 1];
        while (k > 0 && s[i] != s[k]) k = border[k - 1];
        border[i] = k + (s[i] == s[k]);
    }
    for (int k = border.back(); k > 0; k = border[k - 1]) palindromes++;
    cout << palindromes << "\n";
}
