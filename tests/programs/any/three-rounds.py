import random

points = 0
for number in (1, 2, 3):
    secret = random.randint(1, 100)
    for _ in range(5):
        guess = int(input(f"Round {number}, your guess (1-100): "))
        if guess == secret:
            print("Correct!")
            points += 1
            break
        print("Too low." if guess < secret else "Too high.")
    else:
        print("Not this time. The answer was", secret)
print("Rounds won:", points)
