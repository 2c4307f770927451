// Lints and type-checks the JavaScript files that unchecked.txt does not list. That list only shrinks.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";

const here = dirname(fileURLToPath(import.meta.url));
process.chdir(join(here, "../.."));

const unchecked = readFileSync(join(here, "unchecked.txt"), "utf8").split("\n");
const scripts = readdirSync("pyzzle", { recursive: true })
  .map((name) => join("pyzzle", name))
  .filter((path) => /\.[cm]?js$/.test(path));
const checked = scripts.filter((path) => !unchecked.includes(path));

// The playable page's scripts share one scope, so the compiler is given every file, and asked only about the new ones.
const program = ts.createProgram(checked.length ? scripts : [], {
  allowJs: true,
  checkJs: true,
  strict: true,
  noEmit: true,
  target: ts.ScriptTarget.ES2023,
  module: ts.ModuleKind.ES2022,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  types: [],
});
const faults = checked.flatMap((path) => ts.getPreEmitDiagnostics(program, program.getSourceFile(path)));
const host = { getCanonicalFileName: (path) => path, getCurrentDirectory: process.cwd, getNewLine: () => "\n" };
process.stdout.write(ts.formatDiagnostics(faults, host));

const itself = relative(".", join(here, "check.mjs"));
const linting = ["lint", "--error-on-warnings", itself, ...checked];
const { status } = spawnSync(join(here, "node_modules/.bin/biome"), linting, { stdio: "inherit" });
process.exitCode = faults.length || status !== 0 ? 1 : 0;
