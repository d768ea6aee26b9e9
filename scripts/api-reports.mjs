// Compares what each entry point exports with its report in api/, or rewrites the reports.
// Usage: node scripts/api-reports.mjs [--write]
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CompilerState, Extractor, ExtractorConfig } from "@microsoft/api-extractor";
import { packages, root } from "./workspace.mjs";

const write = process.argv.includes("--write");
const reportFolder = join(root, "api");
const reports = () => readdirSync(reportFolder).filter((name) => name !== "released");
const silent = { logLevel: "none" };

const entries = packages.flatMap(({ folder, manifest }) =>
  Object.entries(manifest.exports)
    .filter(([, { types }]) => types)
    .map(([subpath, { types }]) => ({
      folder,
      file: join(folder, types),
      isMain: subpath === ".",
      report: `${join(manifest.name.replace("@unitensor/", ""), subpath).replaceAll("/", ".")}.api.md`,
    })),
);

const configOf = ({ folder, file, report, isMain }) =>
  ExtractorConfig.prepare({
    packageJsonFullPath: join(folder, "package.json"),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: file,
      newlineKind: "lf",
      compiler: {
        overrideTsconfig: {
          compilerOptions: { strict: true, target: "es2022", module: "nodenext", types: [] },
          files: [file],
        },
      },
      apiReport: {
        enabled: true,
        reportFileName: report,
        reportFolder,
        reportTempFolder: join(root, ".cache/api"),
        // The helper types of signatures are part of the promise. Other entries would only repeat them.
        includeForgottenExports: isMain,
        tagsToReport: {},
      },
      tsdocMetadata: { enabled: false },
      messages: {
        compilerMessageReporting: { default: { logLevel: "error" } },
        extractorMessageReporting: { default: silent },
        tsdocMessageReporting: { default: silent },
      },
    },
  });

if (write) for (const name of reports()) rmSync(join(reportFolder, name));

const compilerState = CompilerState.create(configOf(entries[0]), {
  additionalEntryPoints: entries.map(({ file }) => file),
});
const messageCallback = (message) => {
  message.handled = message.logLevel !== "error";
};
const stale = [
  ...entries
    .filter(
      (entry) =>
        !Extractor.invoke(configOf(entry), { localBuild: write, compilerState, messageCallback })
          .succeeded,
    )
    .map(({ report }) => report),
  ...reports().filter((name) => !entries.some(({ report }) => report === name)),
];

for (const report of stale)
  console.error(
    `api/${report} does not match the build. If the change is meant, run pnpm api:write.`,
  );
process.exitCode = stale.length > 0 ? 1 : 0;
