export function disposeAll(owned: readonly (Disposable | undefined)[]): void {
  for (const own of owned) own?.[Symbol.dispose]();
}
