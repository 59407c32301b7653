import random

name = input("Enter your name: ")
playing = True
while playing:
    print("1) Easy  2) Medium  3) Hard")
    choice = 0
    while choice < 1 or choice > 3:
        try:
            choice = int(input("Choose a difficulty: "))
        except ValueError:
            choice = 0
    most = [10, 7, 5][choice - 1]
    secret = random.randint(1, 100)
    tries = 0
    won = False
    while tries < most and not won:
        print("You have", most - tries, "attempts left.")
        text = input("Guess (1-100): ")
        if not text.isdigit():
            print("Please type a number.")
        elif int(text) < 1 or int(text) > 100:
            print("Keep between 1 and 100.")
        else:
            tries += 1
            if int(text) < secret:
                print("Too low!")
            elif int(text) > secret:
                print("Too high!")
            else:
                won = True
    if won:
        print("You got it in", tries, "tries!")
        with open("scores.txt", "a") as file:
            file.write(name + " " + str(tries) + "\n")
    else:
        print("Game over. The number was", secret)
    playing = input("Play again? (y/n) ") == "y"
