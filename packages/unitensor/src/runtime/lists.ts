/** `map` for hot paths. V8's own gives another kind of array once it is optimised, which undoes the code of all that read it. */
export function mapped<From, To>(list: readonly From[], make: (item: From, i: number) => To): To[] {
  const made = new Array<To>(list.length);
  for (let i = 0; i < list.length; i++) made[i] = make(list[i], i);
  return made;
}

/** The integers from `first` to `last`, with both. */
export const integersFrom = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, k) => first + k);

/** The longest period in which `deduplicated` finds equal items. */
const MAX_PERIOD = 64;

/** The list with each item replaced by an equal one that came shortly before it, if there is one. */
export function deduplicated<Item>(
  list: readonly Item[],
  areEqual: (a: Item, b: Item) => boolean,
): Item[] {
  const distinct: Item[] = [];
  return list.map(
    (item) =>
      distinct.slice(-MAX_PERIOD).findLast((other) => areEqual(other, item)) ??
      distinct[distinct.push(item) - 1],
  );
}

/** Copies of a list, end to end, up to a length. */
export const repeatedTo = <Item>(length: number, items: readonly Item[]): Item[] =>
  Array.from({ length }, (_, i) => items[i % items.length]);

export function leastCommonMultiple(a: number, b: number): number {
  let multiple = a;
  while (multiple % b !== 0) multiple += a;
  return multiple;
}

/** Of any number of values, none of them negative. NaN counts as 0. */
export const maxOf = (values: readonly number[]): number =>
  values.reduce((most, value) => Math.max(most, value || 0), 0);
