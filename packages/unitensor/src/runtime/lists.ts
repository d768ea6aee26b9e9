/** `map` for hot paths. V8's own gives another kind of array once it is optimised, which undoes the code of all that read it. */
export function mapped<From, To>(list: readonly From[], make: (item: From, i: number) => To): To[] {
  const made = new Array<To>(list.length);
  for (let i = 0; i < list.length; i++) made[i] = make(list[i], i);
  return made;
}
