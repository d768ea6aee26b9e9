import { configureCpu, UnitensorError } from "@unitensor/core-tensor";
import { Command, CommanderError, Option } from "commander";
import { InputError } from "../study/errors.js";
import { parseBytes } from "./bytes.js";
import { convert } from "./convert.js";
import { info } from "./info.js";
import { init } from "./init.js";
import { inspect } from "./inspect.js";
import { run } from "./run.js";
import { versions } from "./versions.js";

const BAD_INPUT = 2;
const FAILURE = 1;

/** A bad environment variable is bad input too, and should not be blamed on a line of the model. */
function checkEnvironment(): void {
  try {
    configureCpu({});
  } catch (error) {
    throw error instanceof UnitensorError ? new InputError(error.message) : error;
  }
}

function withReadFlags(command: Command): Command {
  return command
    .option("--delimiter <character>", "of a text table, if it is ambiguous", (text) =>
      text === "\\t" ? "\t" : text,
    )
    .option("--decimal <mark>", "of a text table: . or ,")
    .option("--skip-rows <count>", "the lines to skip at the start of a text table", Number)
    .option("--dtype <name>", "of a text table or a raw file")
    .option("--raw", "the file holds bare elements")
    .option("--shape <sizes>", "of a raw file, such as 3,4", (text) => text.split(",").map(Number))
    .option("--byte-order <order>", "of a raw file: little or big")
    .option("--offset <bytes>", "to skip at the start of a raw file", Number)
    .option("--max-inflated-bytes <bytes>", "the limit for a compressed .npz file", Number);
}

function commandLine(): Command {
  const program = new Command("unitensor")
    .description("Ground states and time evolution of lattice models, and files of tensors.")
    .version(versions.unitensor)
    .option("--json-errors", "print an error as one line of JSON, with its code")
    .showHelpAfterError('Run "unitensor --help" for the commands and their options.')
    .hook("preAction", checkEnvironment)
    .exitOverride();
  program
    .command("init")
    .description("write a commented model from the gallery, or list the gallery")
    .argument("[name]", "of a model in the gallery")
    .argument("[file]", "to write; NAME.yaml if left out")
    .option("--force", "replace an existing file")
    .action(init);
  program
    .command("run")
    .description("solve a model, and measure what it asks for")
    .argument("<model>", "a YAML or JSON file")
    .option("--json", "print the result as one JSON object")
    .option("--out <folder>", "keep checkpoints, states, tables and a report there")
    .option("--resume", "go on from the checkpoints in that folder")
    .option(
      "--max-memory <bytes>",
      "past this, such as 4GB, tensors go to the scratch folder",
      parseBytes,
    )
    .option("--scratch <folder>", "for those tensors; the system's temporary folder if left out")
    .option("--share", "under mpirun, the ranks share one ground state of a finite chain")
    .option("--profile", "also show the time, flops and bytes of each kind of operation")
    .addOption(
      new Option("--device <name>", "where to compute").choices(["cpu", "webgpu"]).default("cpu"),
    )
    .action(run);
  withReadFlags(program.command("inspect"))
    .description("check a file of arrays or tensors, and show what it holds")
    .argument("<file>", "of any format that the library reads")
    .option("--json", "print one JSON object")
    .action(inspect);
  withReadFlags(program.command("convert"))
    .description("write a file's contents in another format")
    .argument("<in>", "of any format that the library reads")
    .argument("<out>", "whose extension chooses the format")
    .option("--name <name>", "the array to take from a file of several, or the name to give one")
    .option(
      "--conserve <names>",
      "the quantities that a state keeps, such as N,Sz in place of N,S",
      (text) =>
        text
          .split(",")
          .map((name) => name.trim())
          .filter(Boolean),
    )
    .option("--compress", "deflate an .npz file")
    .option("--force", "replace an existing file")
    .action(convert);
  program
    .command("info")
    .description("show the versions, kernels, threads, BLAS and GPU in use")
    .action(info);
  return program;
}

/** Runs the command line, and returns its exit status. */
export async function main(argv: readonly string[]): Promise<number> {
  // A reader such as `head` may close its pipe early, which is no fault, and must not cost a run its files.
  process.stderr.on("error", () => {});
  let isLost = false;
  process.stdout.on("error", ({ code, message }: NodeJS.ErrnoException) => {
    if (code === "EPIPE" || isLost) return;
    isLost = true;
    process.stderr.write(`The output could not be written: ${message}\n`);
    process.once("exit", () => {
      process.exitCode = FAILURE;
    });
  });
  const program = commandLine();
  try {
    await program.parseAsync(argv);
    return 0;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_INPUT;
    if (!(error instanceof UnitensorError)) throw error;
    const { name, code, message, mistakes } = error as InputError;
    const line = program.opts().jsonErrors
      ? JSON.stringify({ error: { name, code, message, mistakes } })
      : message;
    process.stderr.write(`${line}\n`);
    return error instanceof InputError ? BAD_INPUT : FAILURE;
  }
}
