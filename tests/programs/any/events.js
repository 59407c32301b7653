// Node waits in epoll, and echoes what is typed by itself.
const lines = require("node:readline").createInterface(process.stdin, process.stdout);
const secret = 1 + Math.floor(Math.random() * 20);
lines.setPrompt("Guess 1-20: ");
lines.prompt();
lines.on("line", (line) => {
  if (Number(line) === secret) return console.log("You win!"), lines.close();
  console.log(Number(line) < secret ? "Too small" : "Too big");
  lines.prompt();
});
