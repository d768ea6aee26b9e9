// Finds every public call in the types, and gives an option to each that has none.
import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { packages } from "../workspace.mjs";

/** These entries are for the authors of back ends and of formats. */
const PARTS =
  /^@unitensor\/(?:core-storage|backend-cpu)|\/(?:formats|native|blocks|double-double)$/;

const entries = packages
  .flatMap(({ folder, manifest }) =>
    Object.entries(manifest.exports).map(([subpath, { types }]) => ({
      name: join(manifest.name, subpath),
      file: types && join(folder, types),
    })),
  )
  .filter(({ name, file }) => file && !PARTS.test(name));
const program = ts.createProgram(
  entries.map(({ file }) => file),
  {
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.NodeNext,
    types: [],
  },
);
const checker = program.getTypeChecker();

/** The number of parameters, unless the last holds options or takes any number of arguments. */
function plainCount(type) {
  const lists = type.getCallSignatures().map(({ declaration }) => declaration.parameters);
  const isOpen = lists.some((list) => /^\.\.\.|options/i.test(list.at(-1)?.getText() ?? ""));
  return lists.length === 0 || isOpen ? undefined : Math.max(...lists.map(({ length }) => length));
}

function* callsIn(type, owner, path) {
  for (const member of checker.getPropertiesOfType(type)) {
    const { name } = member;
    if (/^(?:dispose|prototype)$|Error$|@/.test(name)) continue;
    const own = checker.getTypeOfSymbol(member);
    const count = plainCount(own);
    if (count !== undefined) yield [`${path}.${name}`, owner[name], count];
    else if (
      own.symbol?.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.ValueModule) &&
      own.symbol.name !== "Device"
    ) {
      const isClass = own.getProperty("prototype") !== undefined;
      if (isClass || own.symbol.flags & ts.SymbolFlags.ValueModule)
        yield* callsIn(own, owner[name], `${path}.${name}`);
      if (isClass)
        yield* callsIn(
          checker.getDeclaredTypeOfSymbol(own.symbol),
          owner[name].prototype,
          `${path}.${name}`,
        );
    }
  }
}

const { linalg, ones, abs, add } = await import("unitensor/core");
const { InfiniteMps, lattice, Mps, sites } = await import("unitensor/mps");
const { bond, Zn } = await import("unitensor");

async function accepted(calls) {
  const names = [];
  for (const [name, call, count] of calls) {
    const outcome = await (async () => call(...Array(count), { nonsense: 1 }))().catch(
      (error) => error,
    );
    if (outcome?.code !== "UNKNOWN_OPTION") names.push(name);
  }
  return names;
}

test("every call without options refuses one", async () => {
  const calls = [];
  for (const { name, file } of entries) {
    const module = checker.getSymbolAtLocation(program.getSourceFile(file));
    calls.push(...callsIn(checker.getTypeOfSymbol(module), await import(name), name));
  }
  // These classes are exported only as types.
  const mps = checker.getSymbolAtLocation(
    program.getSourceFile(entries.find(({ name }) => name === "unitensor/mps").file),
  );
  const main = checker.getSymbolAtLocation(
    program.getSourceFile(entries.find(({ name }) => name === "unitensor").file),
  );
  for (const [module, name, instance] of [
    [mps, "Chain", sites("spin-1/2", 1)],
    [mps, "Lattice", lattice("chain", { size: [1] })],
    [main, "Bond", bond({ dim: 1 })],
    [main, "Symmetry", Zn(2)],
  ]) {
    const symbol = checker.getAliasedSymbol(checker.tryGetMemberInModuleExports(name, module));
    calls.push(...callsIn(checker.getDeclaredTypeOfSymbol(symbol), instance, name));
  }
  expect(calls.length).toBeGreaterThan(250);
  expect(await accepted(calls)).toEqual([]);
});

test("what map and its relatives add is no option, but a bare flag is", () => {
  const list = [ones([2, 2]), ones([2, 2])];
  expect([
    list.map(linalg.qr).length,
    Array.from(list, abs).length,
    list.reduce(add).get([0, 0]),
  ]).toEqual([2, 2, 2]);
  expect(() => new Map([["key", list[0]]]).forEach(linalg.qr)).not.toThrow();
  expect(linalg.qr(list[0], {}).q.shape).toEqual([2, 2]);
  expect(() => linalg.qr(list[0], "complete")).toThrow(/no options.*"complete"/);
  const [a] = list;
  for (const call of [
    () => add(a, a, a),
    () => abs(a, a),
    () => linalg.inv(a, 1e-8),
    () => a.item(1),
    () => linalg.qr(a, undefined, { n: 2 }),
  ])
    expect(call).toThrow(/no options/);
  const pair = Mps.product(sites("spin-1/2", 2), ["up", "up"]);
  expect([0, 1].map(pair.entropy, pair)).toEqual([0, 0]);
  for (const State of [Mps, InfiniteMps])
    expect(() => State.product(sites("spin-1/2", 2), ["up", "up"]).spectrum(1, { n: 2 })).toThrow(
      /no options/,
    );
});
