import { cpuInfo, UnitensorError } from "@unitensor/core-tensor";
import { Command, CommanderError, Option } from "commander";
import { info, version } from "./info.js";
import { run } from "./run.js";
import { InputError } from "./source.js";

const BAD_INPUT = 2;
const FAILURE = 1;

/** A bad environment variable is bad input too, and should not be blamed on a line of the model. */
function checkEnvironment(): void {
  try {
    cpuInfo();
  } catch (error) {
    throw error instanceof UnitensorError ? new InputError(error.message) : error;
  }
}

function commandLine(): Command {
  const program = new Command("unitensor")
    .description("Ground states of spin models, by DMRG.")
    .version(version)
    .showHelpAfterError('Run "unitensor --help" for the commands and their options.')
    .hook("preAction", checkEnvironment)
    .exitOverride();
  program
    .command("run")
    .description("find the ground state of a model")
    .argument("<model>", "a YAML or JSON file")
    .option("--json", "print the result as one JSON object, and the table of sweeps to stderr")
    .option("--profile", "also show the time, flops and bytes of each kind of operation in DMRG")
    .addOption(
      new Option("--device <name>", "where to compute").choices(["cpu", "webgpu"]).default("cpu"),
    )
    .action(run);
  program
    .command("info")
    .description("show the versions, kernels, threads, BLAS and GPU in use")
    .action(info);
  return program;
}

/** Runs the command line, and returns its exit status. */
export async function main(argv: readonly string[]): Promise<number> {
  // A reader such as `head` may close the pipe early, which is no fault.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE")
      process.stderr.write(`The output could not be written: ${error.message}\n`);
    process.exit(error.code === "EPIPE" ? 0 : FAILURE);
  });
  try {
    await commandLine().parseAsync(argv);
    return 0;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_INPUT;
    if (!(error instanceof UnitensorError)) throw error;
    process.stderr.write(`${error.message}\n`);
    return error instanceof InputError ? BAD_INPUT : FAILURE;
  }
}
