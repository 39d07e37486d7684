// The largest sum of a non-empty subarray, in one pass.
const values = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number).slice(1);
let best = values[0], endingHere = 0;
for (const value of values) {
    endingHere = Math.max(endingHere + value, value);
    best = Math.max(best, endingHere);
}
console.log(String(best));
