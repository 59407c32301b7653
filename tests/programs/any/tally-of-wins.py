import random

wins = 0
while True:
    secret = random.randint(1, 100)
    print("Find my number from 1 to 100.")
    for turn in range(5):
        guess = int(input("Your guess: "))
        if guess == secret:
            print("Well done!")
            wins += 1
            break
        print("Too low." if guess < secret else "Too high.")
    else:
        print(f"Not this time. It was {secret}.")
    print(f"So far you have won {wins} games.")
    if input("Play again? (y/n) ") != "y":
        break
