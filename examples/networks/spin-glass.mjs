// The exact ground-state energy of a spin glass on a square grid. In the tropical semiring, a sum is a
// minimum and a product is a sum, so the partition function is the lowest energy. Each spin is an
// index that all its bonds share. Usage: node spin-glass.mjs [SIDE]
import { defineDType, einsum, random, tensor } from "unitensor/core";

const side = Number(process.argv[2] ?? 10);

const tropical = defineDType({
  name: "tropical",
  is: (value) => typeof value === "number",
  zero: Infinity,
  one: 0,
  add: Math.min,
  mul: (a, b) => a + b,
});

const bonds = [];
for (let site = 0; site < side * side; site++) {
  if ((site + 1) % side !== 0) bonds.push([site, site + 1]);
  if (site + side < side * side) bonds.push([site, site + side]);
}
const couplings = random.normal([bonds.length], { seed: 1 }).toArray();
const energies = couplings.map((j) =>
  tensor(
    [
      [j, -j],
      [-j, j],
    ],
    { dtype: tropical },
  ),
);

// Any letter can be a subscript, and there are thousands from this one on.
const letterOf = (site) => String.fromCodePoint(0x4e00 + site);
const subscripts = bonds.map((ends) => ends.map(letterOf).join(""));
console.log(`energy: ${einsum(`${subscripts}->`, ...energies).toArray()}`);
