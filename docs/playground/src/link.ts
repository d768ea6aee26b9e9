/** The model travels after the `#`, which no server sees. */

export const linkTo = (model: string): string =>
  new URL(`#${new URLSearchParams({ model })}`, location.href).href;

export const linkedModel = (): string | null =>
  new URLSearchParams(location.hash.slice(1)).get("model");
