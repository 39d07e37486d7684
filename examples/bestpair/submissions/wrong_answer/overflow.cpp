#include <algorithm>
#include <iostream>
#include <vector>

// The product overflows.
int main() {
    int n;
    std::cin >> n;
    std::vector<int> a(n);
    for (auto& x : a) std::cin >> x;
    std::sort(a.begin(), a.end());
    std::cout << std::max(a[0] * a[1], a[n - 2] * a[n - 1]) << "\n";
}
