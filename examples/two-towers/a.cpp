#include <algorithm>
#include <iostream>

int main() {
    int n;
    std::cin >> n;
    int highest = 0, best = 0;
    for (int i = 0; i < n; i++) {
        int height;
        std::cin >> height;
        if (i > 0) best = std::max(best, highest - height);
        highest = std::max(highest, height);
    }
    std::cout << best << '\n';
}
