// A k-nearest-neighbour classifier that speaks learnlaws' JSON Lines protocol.
// Run it as `node knn.js K`: it reads one request a line, and prints one reply a line.
const readline = require("node:readline");

const k = Number(process.argv[2] ?? 3);

function classify({ X, y, queries }) {
  const classes = [...new Set(y)].sort((a, b) => (a < b ? -1 : 1));
  const probabilities = queries.map((query) => {
    const gaps = X.map((row) => row.reduce((sum, x, j) => sum + (x - query[j]) ** 2, 0));
    const nearest = [...X.keys()].sort((a, b) => gaps[a] - gaps[b]).slice(0, k);
    return classes.map((label) => nearest.filter((row) => y[row] === label).length / k);
  });
  const predictions = probabilities.map((row) => classes[row.indexOf(Math.max(...row))]);
  return { predictions, probabilities };
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  console.log(JSON.stringify(classify(JSON.parse(line))));
});
