#include <bits/stdc++.h>
using namespace std;

int main() {
    set<int> ranks;
    set<char> suits;
    for (int i = 0; i < 5; i++) {
        int rank;
        char suit;
        cin >> rank >> suit;
        ranks.insert(rank);
        suits.insert(suit);
    }
    bool consecutive = *ranks.rbegin() - *ranks.begin() == 4 || ranks == set{1, 10, 11, 12, 13};
    puts(consecutive && suits.size() == 1 ? "Yes" : "No");
}
