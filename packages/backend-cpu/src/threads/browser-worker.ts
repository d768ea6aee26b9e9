/** A worker in a browser. Its first message is its set-up. */
import { serve } from "./serve.js";

let take: ReturnType<typeof serve> | undefined;

addEventListener("message", ({ data }) => {
  if (take) take(data);
  else take = serve(data, () => undefined);
});
