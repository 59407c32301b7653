import random

while input("Level (easy/hard): ") not in ("easy", "hard"):
    print("There is no such level.")
input("Press Enter to start.")
secret = random.randint(1, 50)
while True:
    typed = input("Guess from 1 to 50: ")
    if typed == "hint":
        print(f"It is between {secret - 3} and {secret + 3}.")
    elif int(typed) == secret:
        print("You win!")
        break
    else:
        print("Too low." if int(typed) < secret else "Too high.")
