import random

name = input("Your name: ")
wins = 0
for round in (1, 2, 3):
    print(f"Round {round}. I am thinking of a number from 1 to 20.")
    secret = random.randint(1, 20)
    for attempt in range(4):
        guess = int(input("Your guess: "))
        if guess == secret:
            print("Correct!")
            wins += 1
            break
        print("Too low." if guess < secret else "Too high.")
    else:
        print(f"You lose. The number was {secret}.")
    if wins == 2:
        break
print(f"{name} takes the match." if wins >= 2 else "The match is mine.")
