// A correct solution of monomino2. Each row of a board is a mask of four lanes.
const numbers = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(/\s+/).map(Number);
let score = 0;

function drop(rows, mask, height) {
  let row = 1;
  while (row < 5 && !(rows[row + 1] & mask)) row++;
  for (let i = 0; i < height; i++) rows[row - i] |= mask;
  const kept = rows.filter((lanes) => lanes !== 15);
  for (; kept.length < 6; score++) kept.unshift(0);
  while (kept[1]) kept.unshift(0);
  return kept.slice(0, 6);
}

let green = Array(6).fill(0);
let blue = Array(6).fill(0);
for (let i = 0; i < numbers[0]; i++) {
  const [t, x, y] = numbers.slice(3 * i + 1, 3 * i + 4);
  green = drop(green, (t === 2 ? 3 : 1) << y, t === 3 ? 2 : 1);
  blue = drop(blue, (t === 3 ? 3 : 1) << x, t === 2 ? 2 : 1);
}
const bits = [...green, ...blue].map((lanes) => lanes.toString(2)).join("");
console.log(`${score}\n${bits.replaceAll("0", "").length}`);
