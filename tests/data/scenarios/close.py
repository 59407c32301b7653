import random
name = input("Name? ")
while True:
    secret = random.randint(1, 100)
    for turn in range(8):
        typed = input("Guess 1 to 100: ")
        if typed == "q":
            print("It was", secret)
            raise SystemExit
        guess = int(typed)
        if guess == secret:
            print("You win!")
            break
        print("Too low." if guess < secret else "Too high.")
        if abs(guess - secret) <= 5:
            print("But close!")
    else:
        print("You lose. It was", secret)
    if input("Play again? (y/n) ") != "y":
        break
