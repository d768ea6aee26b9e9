// Times the import of the core in this fresh process, and prints a line of JSON.
const began = performance.now();
await import("@unitensor/core-tensor");
console.log(JSON.stringify({ milliseconds: performance.now() - began }));
