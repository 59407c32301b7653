# Clears the screen, uses colour and closeness words, and refuses repeats for free.
. ./dice
printf '\033[H\033[2JI will say too high or too low. Press Enter to start.'
read -r _
roll 100
left=7 seen=' '
while [ $left -gt 0 ]; do
  printf '\033[1mGuess (1 to 100):\033[0m '
  read -r guess || exit
  case $seen in *" $guess "*) echo 'You tried that one.' && continue ;; esac
  seen="$seen$guess " left=$((left - 1)) gap=$((guess - secret))
  [ $gap = 0 ] && printf '\033[32mThat is it! A new high score.\033[0m\n' && exit
  [ ${gap#-} -lt 8 ] && printf 'Close, but a little ' || printf 'Way '
  [ $gap -lt 0 ] && echo 'low.' || echo 'high.'
done
echo "Sorry, the correct number was $secret."
