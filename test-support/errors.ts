import { UnitensorError } from "@unitensor/core-tensor";

function checked(error) {
  if (!(error instanceof UnitensorError)) throw error;
  return error;
}

/** The coded error that a call throws. */
export function errorOf(call) {
  try {
    call();
  } catch (error) {
    return checked(error);
  }
  throw new Error("nothing was thrown");
}

export const codeOf = (call) => errorOf(call).code;

/** The code with which a promise is rejected. */
export const rejectionOf = (promise) =>
  promise.then(
    () => "not rejected",
    (error) => checked(error).code,
  );
