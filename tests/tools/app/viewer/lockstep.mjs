// Runs the program that LOCKSTEP names, as a user would.

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const LOCKSTEP = process.env.LOCKSTEP ?? "build/lockstep";
export const TOY = process.env.TOY ?? "build/tests/toy";
export const POND = process.env.POND ?? "build/tests/examples/pond";

/** Loads one of the packages that tools/app/viewer/package.json pins. */
export const load = createRequire(new URL("../../../../tools/app/viewer/", import.meta.url));

export function socketOf(address, options) {
  return new (load("ws"))(`ws${address.slice(4)}socket`, options);
}

export function lockstep(...words) {
  return spawnSync(LOCKSTEP, words, { encoding: "utf8" });
}

/** A path in a folder that lasts as long as the test; with `text`, a file. */
export function scratch(test, name, text) {
  const folder = mkdtempSync(join(tmpdir(), "lockstep-"));
  test.after(() => rmSync(folder, { recursive: true }));
  if (text !== undefined) {
    writeFileSync(join(folder, name), text);
  }
  return join(folder, name);
}

/** Records a scenario, given as its text, and returns the file. */
export function record(test, scenario, words = [], program = LOCKSTEP, variables = {}) {
  const source = scratch(test, "scenario.toml", scenario);
  const file = source.replace("scenario.toml", "run.replay");
  const env = { ...process.env, ...variables };
  execFileSync(program, ["record", source, "-o", file, ...words], { env });
  return file;
}

/** Starts `lockstep play` and waits for its address. */
export async function play(test, ...words) {
  const file = scratch(test, "drive.replay");
  return { file, ...(await serve(test, ["play", "-o", file, ...words])) };
}

/** Starts a command that serves a page, and waits for its address. */
export async function serve(test, words, program = LOCKSTEP, variables = {}) {
  const child = spawn(program, [...words, "--no-open"], { env: { ...process.env, ...variables } });
  test.after(() => child.kill("SIGKILL"));
  const closed = once(child, "close");
  let printed = "";
  let stdout = "";
  child.stdout.on("data", (text) => (stdout += text));
  const address = await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (text) => {
        printed += text;
        const found = printed.match(/(http:\/\/127\.0\.0\.1:\d+\/\w+\/)\s/);
        if (found) {
          resolve(found[1]);
        }
      });
    }
    closed.then(() => reject(new Error(printed)), reject);
  });
  return {
    address,
    async stop(signal = "SIGINT") {
      child.kill(signal);
      const [status] = await closed;
      return { status, stdout };
    },
  };
}

export function replay(file) {
  const { status, stdout } = lockstep("replay", file, "--json");
  return { status, ...JSON.parse(stdout) };
}

/** The player's rows of `lockstep export`. */
export function playerTrack(file) {
  lockstep("export", file, "-o", `${file}.csv`);
  const lines = readFileSync(`${file}.csv`, "utf8").trim().split(/\r?\n/);
  const [names, ...rows] = lines.map((line) => line.split(","));
  return rows
    .filter((row) => row[names.indexOf("kind")] === "player")
    .map((row) => Object.fromEntries(names.map((name, index) => [name, Number(row[index])])));
}
