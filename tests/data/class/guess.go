package main

import (
	"fmt"
	"math/rand"
)

func main() {
	secret := rand.Intn(100) + 1
	for {
		var guess int
		fmt.Print("Guess a number from 1 to 100: ")
		if _, err := fmt.Scan(&guess); err != nil {
			return
		} else if guess < secret {
			fmt.Println("Too low.")
		} else if guess > secret {
			fmt.Println("Too high.")
		} else {
			fmt.Println("Correct!")
			return
		}
	}
}
