import random,json,os
LV={"e":("Easy",10),"m":("Medium",7),"h":("Hard",5)}
def load():
    return json.load(open("scores.json")) if os.path.exists("scores.json") else {}
name=input("Username: ")
while True:
    c=input("(E)asy, (M)edium or (H)ard? ").lower()
    if c not in LV: print("Unknown level");continue
    left=mx=LV[c][1];top=100
    n=random.randint(1,top)
    print(f"I chose a number from 1 to {top}.")
    while left>0:
        print("Attempts left:",left)
        try: g=int(input("Guess: "))
        except ValueError: print("Not a number");continue
        if g<1 or g>top: print("Out of range");continue
        left-=1
        if g==n:
            print("Correct!")
            s=load();s[name]=max(s.get(name,0),(left+1)*10);json.dump(s,open("scores.json","w"))
            break
        print("Too low" if g<n else "Too high")
        if mx-left==3: print("Hint: the number is","even" if n%2==0 else "odd")
    else: print("You lost. It was",n)
    for k,v in sorted(load().items(),key=lambda x:-x[1])[:5]: print(k,v)
    if input("Play again? (y/n) ").lower()!="y": break
