import random
n=random.randint(1,100)
print("Guess a number from 1 to 100. You have 5 tries, but a guess within 5 earns you one bonus try!")
left=5;bonus=False
while left:
    g=int(input("Guess: "))
    if g==n: print("You win");break
    left-=1
    print("Too low" if g<n else "Too high")
    if abs(g-n)<=5 and not bonus: bonus=True;left+=1;print("So close! Bonus try!")
    print(left,"tries left")
else: print("You lose, it was",n)
