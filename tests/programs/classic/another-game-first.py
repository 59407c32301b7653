from random import randint

if input("Are you ready to play? (y/n) ") == "y":
    while input("Play again? (y/n) ") == "y":
        secret = randint(1, 100)
        for turn in range(6):
            guess = int(input("Guess a number from 1 to 100: "))
            if guess == secret:
                print("Congratulations!")
                break
            if guess < 1 or guess > 100:
                print("That is not in the range.")
            else:
                print("Too low." if guess < secret else "Too high.")
        else:
            print(f"You lose. The number was {secret}.")
print("Farewell")
