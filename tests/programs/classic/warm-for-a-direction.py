import random
play = input("Greetings.  Would you like to play an awesome game? (yes/no) ")
while play == "yes":
    secret = random.randint(1, 100)
    chances = 6
    won = False
    print("You have 6 chances to guess my secret number.")
    while chances > 0 and not won:
        guess = int(input("Guess a number between 1 and 100: "))
        chances -= 1
        if guess < 1 or guess > 100:
            print("You were supposed to enter a number between 1 and 100.")
        elif 0 < abs(guess - secret) <= 3:
            print("You are warm!")
        elif guess < secret:
            print("Sorry,", guess, "is too low.")
        elif guess > secret:
            print("Sorry,", guess, "is too high.")
        else:
            print("Congratulations!  The secret number was", secret)
            won = True
        if not won and chances > 0:
            print("You have", chances, "chances left.")
    if not won:
        print("Oy vey, out of chances.  The secret number was " + str(secret) + ".  You lose!")
    play = input("Would you like to play again? (yes/no) ")
print("Farewell.")
