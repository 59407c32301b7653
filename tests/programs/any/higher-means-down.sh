# "Higher" speaks of the guess, there is no prompt, and a win is met with one word.
. ./dice
roll 50
echo 'I have one in 1..50'
while read -r guess; do
  [ "$guess" -eq "$secret" ] && echo 'Yes' && exit
  [ "$guess" -gt "$secret" ] && echo 'Higher' || echo 'Lower'
done
