s = input()
print(sum(s[:end] == s[:end][::-1] for end in range(1, len(s) + 1)))
