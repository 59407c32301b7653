import random

secret = random.randint(1, 100)
print("Find my number from 1 to 100.")
used = 0
while used < 8:
    guess = int(input("Your guess: "))
    used += 1
    if guess == secret:
        print("Well done!")
        break
    print("Too low." if guess < secret else "Too high.")
if used == 8:
    print(f"What a pity, that is the limit. The number was {secret}.")
