import random

secret = random.randint(-10, 10)
while True:
    guess = int(input("Your guess: "))
    if guess > 10:
        print("Keep to ten at most next time.")
        break
    if guess == secret:
        print("You got it!")
        break
    print("You are above it." if guess > secret else "You are below it.")
