// Mistake: for a week that belongs to the year before, every fourth year is taken as a leap year.
#include <bits/stdc++.h>
using namespace std;

int length(int y) { return 365 + (y % 400 == 0 || (y % 4 == 0 && y % 100 != 0)); }

int main() {
    int y, d;
    cin >> y >> d;
    int past = y - 1;
    int weekday = (past * 365 + past / 4 - past / 100 + past / 400 + d - 1) % 7;
    int thursday = d - weekday + 3;
    if (thursday > length(y)) thursday -= length(y);
    else if (thursday < 1) thursday += 365 + (past % 4 == 0);
    cout << (thursday + 6) / 7 << "\n";
}
