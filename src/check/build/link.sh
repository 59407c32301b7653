#!/bin/sh
# Links for cargo. A confined linker cannot make its output executable, but it keeps the mode of
# an empty file that is there already, and a copy of this script has the right one.
for word; do
  if [ "$last" = -o ]; then cp "$0" "$word" && : >"$word"; fi
  last=$word
done
exec cc "$@"
