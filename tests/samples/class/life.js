let board = require("fs").readFileSync(0, "utf8").trim().split("\n").map((line) => line.split(" ").map(Number));
const around = (row, col) => [-1, 0, 1].flatMap((i) => [-1, 0, 1].map((j) => (board[row + i] || [])[col + j] || 0));
setInterval(() => {
  console.clear();
  console.log(board.map((row) => row.map((cell) => (cell ? "O" : ".")).join("")).join("\n"));
  board = board.map((cells, row) => cells.map((cell, col) => {
    const all = around(row, col).reduce((a, b) => a + b);
    return Number(all === 3 || (all === 4 && cell === 1));
  }));
}, 10);
