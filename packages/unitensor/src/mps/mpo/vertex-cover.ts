/**
 * The left vertices of a smallest set that touches every edge of a bipartite graph; the right ends
 * of the other edges complete it. It follows from a largest matching, by König's theorem.
 */
export function coverOnLeft<Left, Right>(leftsOf: ReadonlyMap<Right, readonly Left[]>): Set<Left> {
  const partnerOfLeft = new Map<Left, Right>();
  const partnerOfRight = new Map<Right, Left>();

  /** Walks alternating paths from `roots`, and stops early at a left vertex without a partner. */
  function search(roots: Right[]): { cameFrom: Map<Left, Right>; free?: Left } {
    const cameFrom = new Map<Left, Right>();
    for (const right of roots) {
      for (const left of leftsOf.get(right) ?? []) {
        if (cameFrom.has(left)) continue;
        cameFrom.set(left, right);
        const partner = partnerOfLeft.get(left);
        if (partner === undefined) return { cameFrom, free: left };
        roots.push(partner);
      }
    }
    return { cameFrom };
  }

  for (const root of leftsOf.keys()) {
    const { cameFrom, free } = search([root]);
    for (let left = free; left !== undefined; ) {
      const right = cameFrom.get(left) as Right;
      const displaced = partnerOfRight.get(right);
      partnerOfLeft.set(left, right);
      partnerOfRight.set(right, left);
      left = displaced;
    }
  }
  const unmatched = [...leftsOf.keys()].filter((right) => !partnerOfRight.has(right));
  return new Set(search(unmatched).cameFrom.keys());
}

/** The left vertices of each connected part of the graph. */
export function componentsOf<Left, Right>(leftsOf: ReadonlyMap<Right, readonly Left[]>): Left[][] {
  const groupOf = new Map<Left, Left[]>();
  for (const lefts of leftsOf.values()) {
    const groups = [...new Set(lefts.map((left) => groupOf.get(left) ?? [left]))];
    const largest = groups.reduce((best, group) => (group.length > best.length ? group : best));
    groupOf.set(largest[0], largest);
    for (const left of groups.filter((group) => group !== largest).flat()) {
      largest.push(left);
      groupOf.set(left, largest);
    }
  }
  return [...new Set(groupOf.values())];
}
