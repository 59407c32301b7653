import random

secret = random.randint(1, 100)
random.random()
seat = random.randint(1, 2)
print(f"\n*****\nA game for two\n*****\n\nSeat {seat} begins. Give your seat to make a guess.\n")
while True:
    if int(input("Seat number (1 or 2): ")) != seat:
        print("It is the other one's turn.\n")
        continue
    guess = int(input("\nYour guess (1-100): "))
    if guess == secret:
        print(f"Seat {seat} has it! You win!")
        break
    print("Too low.\n" if guess < secret else "Too high.\n")
    seat = 3 - seat
