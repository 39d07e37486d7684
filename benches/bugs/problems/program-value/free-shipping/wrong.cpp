// Mistake: an order exactly on the threshold pays for shipping.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    long long goods = 0;
    while (n--) {
        long long price, quantity;
        cin >> price >> quantity;
        goods += price * quantity;
    }
    cout << (goods > 34990 ? goods : goods + 790) << "\n";
}
