#include <iostream>
#include <map>

int main() {
    int n, target;
    std::cin >> n >> target;
    std::map<int, int> position;
    for (int i = 1; i <= n; i++) {
        int value;
        std::cin >> value;
        position[value] = i;  // The mistake: this belongs after the look-up.
        if (position.count(target - value)) {
            std::cout << "YES\n" << position[target - value] << " " << i << "\n";
            return 0;
        }
    }
    std::cout << "NO\n";
}
