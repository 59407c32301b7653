import random

secret = random.randint(1, 100)
seat = 1
print("Two of you take turns. Give your seat to make a guess.")
while True:
    if input("Seat number (1 or 2): ") != str(seat):
        print("It is the other one's turn.")
        continue
    guess = int(input("Your guess, from 1 to 100: "))
    if guess == secret:
        print("You got it!")
        break
    print("Too low." if guess < secret else "Too high.")
    seat = 3 - seat
