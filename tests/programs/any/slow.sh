# Pauses in the middle of its replies, and never says its range, which is 1 to 1000.
. ./dice
roll 1000
while printf 'Number? ' && read -r guess; do
  printf 'Thinking: ' && sleep 0.02
  [ "$guess" -eq "$secret" ] && echo 'You got it.' && exit
  [ "$guess" -lt "$secret" ] && echo 'Go up.' || echo 'Go down.'
done
