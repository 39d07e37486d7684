// Right only for small inputs: the array holds 1,000 characters.
#include <bits/stdc++.h>
using namespace std;

char s[1000];

int main() {
    scanf("%s", s);
    int n = strlen(s), best = 0;
    for (int i = 0; i < n; i++)
        for (int j = i + 1; j < n; j++) {
            int length = 0;
            while (j + length < n && s[i + length] == s[j + length]) length++;
            best = max(best, length);
        }
    printf("%d\n", best);
}
