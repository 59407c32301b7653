import random

secret = random.randint(1, 100)
print("Find my number from 1 to 100.")
while guess := int(input("Your guess (0 to exit): ")):
    if guess == secret:
        print("You got it!")
        break
    if guess > 100 or guess < 0:
        print("That is outside the range.")
    else:
        print("Too low." if guess < secret else "Too high.")
