// The checker's dice for Node, which loads this file before any program.
// GUESS_DICE holds a seed, how many draws are forced, and whether to the highest or the lowest.
let [state, forced, isHighest] = process.env.GUESS_DICE.split(" ").map(Number);

Math.random = function random() {
  // Exactly 0 would make the correct Math.ceil(Math.random() * 100) look wrong.
  if (forced-- > 0) return isHighest ? 1 - 1e-9 : 1e-9;
  // A counter, scrambled by multiplying and shifting.
  let bits = (state = (state + 0x9e3779b9) | 0);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (((bits ^ (bits >>> 16)) >>> 0) + 0.5) / 2 ** 32;
};

// A course may teach with a browser's dialogs. Here they use the terminal.
globalThis.alert = (text = "") => console.log(String(text));
globalThis.confirm = (text = "") => /^y/i.test(globalThis.prompt(`${text} (yes/no)`));
globalThis.prompt = (text = "") => {
  const { readSync, writeSync } = require("fs");
  const line = Buffer.alloc(4096);
  writeSync(1, `${text} `);
  const length = readSync(0, line);
  if (length === 0) process.exit();
  return line.toString("utf8", 0, length).replace(/\n$/, "");
};
