// The length of the longest run of equal numbers. Wrong: it never counts the last run.
#include <algorithm>
#include <iostream>

int main() {
    int n, previous = 0, run = 0, best = 0;
    std::cin >> n;
    for (int i = 0; i < n; i++) {
        int a;
        std::cin >> a;
        if (a != previous) {
            best = std::max(best, run);
            run = 0;
        }
        previous = a;
        run++;
    }
    std::cout << best << "\n";
}
