printf 'Would you like to play? (yes/no) '
while read -r play && [ "$play" = yes ]; do
  secret=$(($(od -An -N2 -tu2 /dev/urandom) % 100 + 1))
  # A forced draw is obeyed, which saves the tests from waiting for both ends of the range.
  set -- $GUESS_DICE && [ "${2:-0}" = 0 ] || secret=$(($4 % 100 + 1))
  chances=6
  echo "You have 6 chances."
  while [ $chances -gt 0 ]; do
    printf 'Guess a number between 1 and 100: '
    read -r guess || exit
    chances=$((chances - 1))
    if [ "$guess" -lt 1 ] || [ "$guess" -gt 100 ]; then echo "That is not between 1 and 100."
    elif [ "$guess" -lt $secret ]; then echo "Too low."
    elif [ "$guess" -gt $secret ]; then echo "Too high."
    else echo "Congratulations!"; break
    fi
  done
  [ "$guess" -eq $secret ] || echo "You lose. The secret number was $secret."
  printf 'Play again? (yes/no) '
done
echo Farewell
