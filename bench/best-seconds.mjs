/** The best mean of a batch of calls, over three batches or a tenth of a second. Batches grow until the clock can time them, and one of over a second is the last. */
export function bestSecondsInBatches(call) {
  let [best, calls] = [Infinity, 1];
  const end = performance.now() + 100;
  for (let batches = 0; batches < 3 || performance.now() < end; batches++) {
    const began = performance.now();
    for (let i = 0; i < calls; i++) call();
    const milliseconds = performance.now() - began;
    best = Math.min(best, milliseconds / calls / 1000);
    if (milliseconds > 1000) break;
    if (milliseconds < 1) calls *= 2;
  }
  return best;
}
