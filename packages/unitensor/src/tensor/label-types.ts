/**
 * What the compiler knows about labels: `UniTensor<L>` has exactly the legs in `L`. Repeated labels,
 * incomplete lists and the order of legs are left to run time.
 */

/** The labels of a tensor that is not tracked. Unlike `string`, it converts to and from every set. */
// biome-ignore lint/suspicious/noExplicitAny: no other type converts both ways.
export type Untracked = any;

/** True if any member is `string`, untracked, or a pattern such as `b${number}`. */
type Computed<L extends string> = true extends (
  L extends unknown
    ? Record<never, 1> extends Record<L, 1>
      ? true
      : false
    : never
)
  ? true
  : false;

/** `Result`, unless an input is computed. Rank 0 is untracked, since `never` would not convert. */
export type Track<Inputs extends string, Result = Inputs> =
  Computed<Inputs> extends true
    ? Untracked
    : [Result] extends [never]
      ? Untracked
      : Result & string;

/** One leg's label. A union is one unknown leg, not several, and so counts as computed. */
export type One<N, All = N> = N extends string ? ([All] extends [N] ? N : string) : never;

export type Labels = readonly string[];

/** The legs that a list names. Only a tuple says which are really there. */
export type Each<T extends Labels> = number extends T["length"]
  ? string
  : { [K in keyof T]: One<T[K]> }[number];

/** The label at one position of a list. */
export type At<T extends Labels, I extends number> = number extends T["length"]
  ? string
  : One<T[I]>;

/** Takes a leg of `L` or a computed label. Otherwise it is `L`, which errors and editors then list. */
export type Leg<N extends string, L extends string> =
  NoInfer<L> | (Computed<N> extends true ? N : N extends L ? N : never);

export type Legs<T extends Labels, L extends string> = { readonly [K in keyof T]: Leg<T[K], L> };

/** The legs `L` without `Old` and with `New`. */
export type Swap<L extends string, Old extends string, New extends string = never> = Track<
  L | Old | New,
  Exclude<L, Old> | New
>;

export type Keys<M> = `${keyof M & (string | number)}`;

/** The labels that a map leads to. One that may be missing is not known. */
export type Targets<M> = { [K in keyof M]-?: undefined extends M[K] ? string : One<M[K]> }[keyof M];

/** A record `M` whose keys are legs of `L`, or computed. */
export type ByLeg<M, L extends string, Value> = M & {
  [K in keyof M]: Keys<Pick<M, K>> extends Leg<Keys<Pick<M, K>>, L>
    ? unknown
    : { "no such leg; legs are": L };
} & { [K in L]?: Value };

/** The legs that a slice drops, by taking one state. */
export type Dropped<M> = {
  [K in keyof M]-?: M[K] extends number
    ? Keys<Pick<M, K>>
    : [Extract<M[K], number>] extends [never]
      ? never
      : string;
}[keyof M];
