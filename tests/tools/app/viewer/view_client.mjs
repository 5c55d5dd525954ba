// Starts `lockstep view`, and talks to it as its page or through a browser.

import assert from "node:assert/strict";
import { on } from "node:events";
import { setTimeout as pause } from "node:timers/promises";

import { openPage } from "./chromium.mjs";
import { scratch, serve, socketOf, TOY } from "./lockstep.mjs";

export const buildOf = (switches) => ({ TOY_BUILD: JSON.stringify(switches) });

/** Writes a trace, whose lines are objects or text. */
export function trace(t, lines, name = "run.jsonl") {
  const texts = lines.map((line) => (typeof line === "string" ? line : JSON.stringify(line)));
  return scratch(t, name, `${texts.join("\n")}\n`);
}

export const linesOf = (length, line) => Array.from({ length }, (_, index) => line(index));

/** Starts `view` and acts as its page. */
export async function view(t, words, program = TOY, variables = {}) {
  const server = await serve(t, ["view", ...words], program, variables);
  const socket = socketOf(server.address);
  t.after(() => socket.terminate());
  const messages = on(socket, "message");
  await messages.next(); // the scenery
  async function ask(question, done = (answer) => answer !== null) {
    for (;; await pause(20)) {
      socket.send(JSON.stringify(question));
      const { answer, error } = JSON.parse((await messages.next()).value[0]);
      assert.equal(error, undefined);
      if (done(answer)) {
        return answer;
      }
    }
  }
  return {
    ...server,
    outline: () => ask({ ask: "outline" }, ({ ready, last_tick: last }) => ready === last),
    frame: (tick) => ask({ ask: "frame", tick }),
    details: (tick, entity) => ask({ ask: "details", tick, entity }),
    find: (path, tick = 0) => ask({ ask: "find", path, tick }),
    listing: async (tick, path, first) =>
      (await ask({ ask: "details", tick, path, first_part: first })).listing,
    /** Returns [tick, run, ghost] for each sample of a field. */
    async samples(path, from, until, period = 1) {
      const all = [];
      for (let tick = from; tick <= until;) {
        const { samples, next } = await ask({ ask: "samples", path, tick, until, period });
        all.push(...samples.map((sample) => [sample.tick, sample.run, sample.ghost]));
        tick = next;
      }
      return all;
    },
  };
}

/** Starts `view`, and waits for the first picture in a new page. */
export async function openView(t, browser, words, program, variables) {
  const { address } = await serve(t, ["view", ...words], program, variables);
  const page = await openPage(t, browser, address);
  await page.locator("#view[data-tick]:not([data-tick=''])").waitFor();
  return page;
}

export const untilTick = (page, tick) => page.locator(`#view[data-tick="${tick}"]`).waitFor();

export const pixelsOf = (page) => page.locator("#view").evaluate((canvas) => canvas.toDataURL());

export const untilDrawn = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
