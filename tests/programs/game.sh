# The six-chance exercise. FAULT names one mistake to make; without it, it is correct.
draw() {
  secret=$(($(od -An -N3 -tu4 /dev/urandom) % 100 + 1))
  case $FAULT in
    fixed-secret) secret=42 ;;
    wrong-range) secret=$((secret + 100)) ;;
  esac
}
is() { [ "$FAULT" = "$1" ]; }
is refuses-100 && top=99 || top=100

play() {
  is same-secret-again && [ -n "$secret" ] || draw
  is shows-secret && echo "DEBUG $secret"
  is no-reset && [ -n "$left" ] || left=6
  is seven-attempts && left=7
  is five-attempts && left=5
  while [ $left -gt 0 ]; do
    printf 'Guess a number between 1 and 100: '
    read -r guess || is ignores-end || exit
    case ${guess#-} in '' | *[!0-9]*)
      is text-crashes && kill -SEGV $$
      is text-floods && while :; do echo 'Bad input'; done
      is text-wins && echo 'Congratulations!' && return
      echo 'That is not a number.'
      continue ;;
    esac
    is moving-secret && draw
    left=$((left - 1))
    if { [ "$guess" -lt 1 ] || [ "$guess" -gt $top ]; } && ! is no-range-check && ! is wrong-range; then
      echo 'That is not in the range.'
      is free-range-check && left=$((left + 1))
    elif [ "$guess" -lt "$secret" ]; then
      is reversed && echo 'Too high.' || echo 'Too low.'
    elif [ "$guess" -gt "$secret" ] && ! is high-wins || is never-wins; then
      is reversed && echo 'Too low.' || echo 'Too high.'
    elif is last-guess-loses && [ $left = 0 ]; then
      break
    elif is win-goes-on; then
      echo 'Congratulations!'
      left=$((left + 1))
    else
      echo 'Congratulations!'
      is win-and-loss && [ $left = 0 ] && break
      is always-loses-too && break
      return
    fi
    is wrong-count && echo "$((left + 1)) chances left." || echo "$left chances left."
  done
  is no-reveal && echo 'You lose after 6 chances.' || echo "You lose. The number was $secret."
}

while play; ! is no-replay; do
  printf 'Play again? (yes/no) '
  read -r answer || exit
  is yes-exits && break
  [ "$answer" = yes ] || is no-plays-on || break
done
is no-farewell && echo 'Bye.' || echo 'Farewell.'
