s = input()
for end in range(1, len(s) + 1):
    print(max(k for k in range(end) if s[:k] == s[end - k : end]))
