// Fails if the API reports have lost or changed a name or signature of those in their folder `released`.
// Usage: node scripts/check-released-api.mjs [FOLDER]
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { root } from "./workspace.mjs";

const folder = process.argv[2] ?? join(root, "api");

// Both sets of reports become the modules of one program, so that the compiler follows their imports.
const files = new Map(
  Object.entries({ released: join(folder, "released"), current: folder }).flatMap(([side, place]) =>
    readdirSync(place)
      .filter((name) => name.endsWith(".api.md"))
      .map((name) => {
        const path = `/${side}/${name}.ts`;
        // A report leaves out the `export` of a namespace.
        const code = readFileSync(join(place, name), "utf8")
          .split(/^```(?:ts)?/m)[1]
          .replace(/^declare namespace/gm, "export $&");
        return [path, ts.createSourceFile(path, `${code}export {}`, ts.ScriptTarget.Latest, true)];
      }),
  ),
);
const options = { noLib: true, types: [] };
const checker = ts
  .createProgram([...files.keys()], options, {
    ...ts.createCompilerHost(options),
    getSourceFile: (path) => files.get(path),
    resolveModuleNameLiterals: (names, from) =>
      names.map(({ text }) => {
        const report = text.replace("@unitensor/", "").replaceAll("/", ".");
        const resolvedFileName = `/${from.split("/")[1]}/${report}.api.md.ts`;
        return { resolvedModule: { resolvedFileName, extension: ".ts" } };
      }),
  })
  .getTypeChecker();

const unaliased = (symbol) =>
  symbol?.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
const symbolAt = (node) => unaliased(checker.getSymbolAtLocation(node));
const declarationsOf = (symbol) => symbol?.declarations ?? [];

/** The exports of a report, with those of its namespaces, by name. */
const exportsOf = (module, prefix = "") =>
  checker.getExportsOfModule(module).flatMap((entry) => {
    const [name, symbol] = [prefix + entry.name, unaliased(entry)];
    return symbol.flags & ts.SymbolFlags.Module ? exportsOf(symbol, `${name}.`) : [[name, symbol]];
  });
const exportsIn = (path) => new Map(files.has(path) ? exportsOf(symbolAt(files.get(path))) : []);
const released = [...files.keys()].filter((path) => path.startsWith("/released/"));
const exported = new Set(released.flatMap((path) => [...exportsIn(path).values()]));

/** The nodes that describe what programs pass in, where a new member must be optional. */
const inputs = new Set();
function markInputs(node, isInput) {
  if (inputs.has(node)) return;
  if (isInput) inputs.add(node);
  if (isInput && ts.isIdentifier(node))
    for (const type of declarationsOf(symbolAt(node)))
      if (ts.isInterfaceDeclaration(type) || ts.isTypeAliasDeclaration(type))
        markInputs(type, true);
  ts.forEachChild(node, (child) => markInputs(child, isInput || ts.isParameter(child)));
}
for (const path of released) markInputs(files.get(path), false);

const isAbstract = (node) => (ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Abstract) > 0;
const isOptional = (node) => node.questionToken ?? node.dotDotDotToken ?? node.default;
const alternativesOf = (node) => (ts.isUnionTypeNode(node) ? node.types : [node]);
const isString = (node) => ts.isLiteralTypeNode(node) && ts.isStringLiteral(node.literal);
const basesOf = (node) => node.heritageClauses?.flatMap(({ types }) => types) ?? [];
/** A class or an interface with all that it extends, since a member may move to one of those. */
const lineageOf = (node) => [
  node,
  ...basesOf(node).flatMap(({ expression }) =>
    declarationsOf(symbolAt(expression)).flatMap(lineageOf),
  ),
];
const membersOf = (node) => lineageOf(node).flatMap(({ members = [] }) => members);
const lostOf = (olds, nows) => olds.filter((old) => !nows.some((now) => keeps(old, now)));
const keepsList = (olds = [], nows = []) =>
  olds.every((old, i) => keeps(old, nows[i])) && nows.slice(olds.length).every(isOptional);

/** What is wrong with the members and the bases of a class, an interface or an object type. */
function faultsOfMembers(old, now) {
  const keyOf = (member) => member.name?.getText();
  const known = membersOf(old).map(keyOf);
  const isDemand = (member) =>
    ts.isClassDeclaration(old) ? isAbstract(member) : inputs.has(old) && !isOptional(member);
  return [
    ...lostOf(basesOf(old), lineageOf(now).flatMap(basesOf)).map(lossOf),
    ...lostOf(old.members, membersOf(now)).map(lossOf),
    ...membersOf(now)
      .filter((member) => !known.includes(keyOf(member)) && isDemand(member))
      .map((member) => `now requires \`${member.getText()}\``),
  ];
}
const lossOf = (node) => `has lost or changed \`${node.getText().split("\n")[0]}\``;

/** The pairs of helper types that are being compared, since a type may refer to itself. */
const comparing = [];

/** A helper type that is not exported counts by what it says, and all else by its name. */
function keepsName(old, now) {
  const [was, is] = [old, now].map(symbolAt);
  const isHelper =
    !exported.has(was) &&
    declarationsOf(was).some(({ parent }) => ts.isSourceFile(parent)) &&
    declarationsOf(is).length > 0;
  // A report writes `Name_2` where two things have one name.
  const nameOf = (node, symbol) =>
    (symbol?.declarations ? symbol.name : node.text).split(/_\d+$/)[0];
  if (!isHelper) return nameOf(old, was) === nameOf(now, is);
  if (comparing.some(([a, b]) => a === was && b === is)) return true;
  comparing.push([was, is]);
  const faults = faultsOf(was, is);
  comparing.pop();
  return faults.length === 0;
}

/** These only steer the compiler, and stand for their first argument. core-tensor/test/types.ts tests that of `Simplified`. */
const HINTS = ["NoInfer", "Simplified"];
const withoutHints = (node) =>
  node && ts.isTypeReferenceNode(node) && HINTS.includes(node.typeName.getText())
    ? withoutHints(node.typeArguments[0])
    : node;

/** Whether `now` says all that `old` does, and adds only what old programs can ignore. */
function keeps(given, present) {
  const [old, now] = [given, present].map(withoutHints);
  if (!old || !now) return old === now;
  if (ts.isUnionTypeNode(old) || ts.isUnionTypeNode(now)) {
    // A choice of names, such as the codes of an error, may grow.
    const [olds, nows] = [old, now].map(alternativesOf);
    const added = nows.filter((type) => !olds.some((own) => keeps(own, type)));
    return (
      lostOf(olds, nows).length === 0 && added.every((t) => isString(t) && olds.some(isString))
    );
  }
  if (old.kind !== now.kind) return false;
  if (ts.isIdentifier(old)) return keepsName(old, now);
  if (ts.isTypeLiteralNode(old)) return faultsOfMembers(old, now).length === 0;
  if (ts.isFunctionLike(old))
    return (
      keepsList(old.modifiers, now.modifiers) &&
      keeps(old.name, now.name) &&
      keeps(old.questionToken, now.questionToken) &&
      keepsSignature(old, now)
    );
  if (ts.isToken(old)) return old.getText() === now.getText();
  const [olds, nows] = [old.getChildren(), now.getChildren()];
  return olds.length === nows.length && keepsList(olds, nows);
}
const keepsSignature = (old, now) =>
  keepsList(old.typeParameters, now.typeParameters) &&
  keepsList(old.parameters, now.parameters) &&
  keeps(old.type, now.type);

/** Each declaration of a name, such as an overload, must still be there. */
function faultsOf(was, is) {
  return declarationsOf(was).flatMap((old) => {
    const now = declarationsOf(is).find(
      (own) =>
        own.kind === old.kind &&
        isAbstract(own) === isAbstract(old) &&
        keeps(old.initializer, own.initializer) &&
        keepsSignature(old, own),
    );
    if (!now) return [lossOf(old)];
    return old.members ? faultsOfMembers(old, now) : [];
  });
}

const faults = released.flatMap((path) => {
  const current = exportsIn(path.replace("released", "current"));
  return [...exportsIn(path)].flatMap(([name, symbol]) =>
    (current.has(name) ? faultsOf(symbol, current.get(name)) : ["is gone"]).map(
      (fault) => `${path.slice("/released/".length, -".ts".length)}: ${name} ${fault}.`,
    ),
  );
});
for (const fault of faults) console.error(fault);
if (faults.length > 0) console.error("What is released must stay. See docs/releases.md.");
process.exitCode = faults.length > 0 ? 1 : 0;
