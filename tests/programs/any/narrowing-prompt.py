import random
hidden, low, high = random.randint(1, 100), 1, 100
while (n := int(input(f"Pick from {low} to {high}: "))) != hidden:
    if low <= n <= high:
        low, high = (n + 1, high) if n < hidden else (low, n - 1)
print("Correct, well played.")
