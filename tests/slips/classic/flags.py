import random

answer = input("Shall we play? (yes/no) ")
while answer == "yes":
    secret = random.randint(1, 100)
    chances = 6
    found = False
    while chances > 0 and not found:
        guess = int(input("Your guess, from 1 to 100: "))
        chances -= 1
        if guess < 1 or guess > 100:
            print("That is outside the range.")
        elif guess < secret:
            print("Too low.")
        elif guess > secret:
            print("Too high.")
        else:
            print("Well done!")
            found = True
    if not found:
        print("You lose. The number was", secret)
    answer = input("Play again? (yes/no) ")
print("Farewell")
