from random import randint

LOW = 1
HIGH = 100


def one_game():
    target = randint(LOW, HIGH)
    print("You get 6 chances.")
    for left in range(5, -1, -1):
        number = int(input("Guess a number between 1 and 100: "))
        if number == target:
            print("Well done, it was", target)
            return
        if not LOW <= number <= HIGH:
            print("That is not between 1 and 100.")
        elif number > target:
            print(number, "is too high.")
        else:
            print(number, "is too low.")
        if left > 0:
            print("You have", left, "chances left.")
    print("No more chances. It was", target)


wanted = input("Shall we play? (yes/no) ") == "yes"
while wanted:
    one_game()
    wanted = input("Play again? (yes/no) ") == "yes"
print("Farewell.")
