// Runs the program that LOCKSTEP names, as a user would.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";

const PROGRAM = process.env.LOCKSTEP ?? "build/lockstep";

/** Loads one of the packages that tools/viewer/package.json pins. */
export const load = createRequire(new URL("../../../tools/viewer/", import.meta.url));

export function lockstep(...words) {
  return spawnSync(PROGRAM, words, { encoding: "utf8", timeout: 60_000 });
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

/** Starts `lockstep play` and waits for its address. */
export async function play(test, ...words) {
  const file = scratch(test, "drive.replay");
  const child = spawn(PROGRAM, ["play", "-o", file, "--no-open", ...words]);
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
    file,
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
