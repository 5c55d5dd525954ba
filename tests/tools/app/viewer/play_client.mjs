// Starts `lockstep play`, and talks to it as a tab or through a browser.

import { on } from "node:events";

import { openPage } from "./chromium.mjs";
import { play, scratch, socketOf } from "./lockstep.mjs";

export const RELEASED = { forward: 0, right: 0, hold: false, boost: false };

/** Plays a scenario, given as its text without `seconds`. */
export const playText = (t, text, ...words) =>
  play(t, scratch(t, "s.toml", `seconds = 1\n${text}`), ...words);

/** Runs in the page. It keeps what passes by, so that no test depends on catching a moment. */
function keepTraffic() {
  window.kept = { notices: [], sent: [] };
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (text) {
    if (!window.kept.socket) {
      window.kept.socket = this;
      this.addEventListener("message", ({ data }) => (window.kept.message = JSON.parse(data)));
    }
    window.kept.sent.push(JSON.parse(text));
    send.call(this, text);
  };
  new MutationObserver((changes) => window.kept.notices.push(...changes
    .filter(({ target }) => target.id === "notices")
    .flatMap(({ addedNodes }) => [...addedNodes].map(({ textContent }) => textContent))))
    .observe(document, { childList: true, subtree: true });
}

/** Runs in the page. Without a GPU, drawing every frame would take most of a test's time. */
function drawSeldom() {
  window.requestAnimationFrame = (draw) => setTimeout(draw, 150);
}

/** Opens a tab, and waits until it has a player. `prepare` runs in the page before its scripts. */
export async function openPlay(t, browser, game, prepare = () => {}) {
  const page = await openPage(t, browser, game.address, async (each) => {
    await each.addInitScript(drawSeldom);
    await each.addInitScript(keepTraffic);
    await each.addInitScript(prepare);
  });
  await untilText(page, "#vehicle", "Player");
  return page;
}

export const untilText = (page, selector, hasText) =>
  page.locator(selector, { hasText }).waitFor();

export const until = (page, holds, argument) =>
  page.waitForFunction(holds, argument, { polling: 20 });

export const noticesOf = (page) => page.evaluate(() => window.kept.notices);

/** Waits until a notice has begun with `text`, and returns it. */
export async function untilNotice(page, text) {
  const found = await until(page,
    (start) => window.kept.notices.find((each) => each.startsWith(start)), text);
  return found.jsonValue();
}

export const playerOf = (page) => page.evaluate(() => window.kept.message.status.player);

/** Returns the controls that the page sends next. */
export async function nextControls(page) {
  const count = await page.evaluate(() => window.kept.sent.length);
  return (await until(page, (index) => window.kept.sent[index], count)).jsonValue();
}

/** Sends a command through the page's own connection. */
export function order(page, command) {
  return page.evaluate((text) => window.kept.socket.send(text),
    JSON.stringify({ ...RELEASED, command }));
}

/** Joins as a tab without a browser. Its `until` answers frames until a message passes `done`. */
export function joinAsTab(t, game) {
  const socket = socketOf(game.address);
  t.after(() => socket.terminate());
  const messages = on(socket, "message");
  const send = (more) => socket.send(JSON.stringify({ ...RELEASED, ...more }));
  return {
    send,
    async until(done) {
      for (;;) {
        const message = JSON.parse((await messages.next()).value[0]);
        if (message.observation) {
          send({});
          if (done(message)) {
            return message;
          }
        }
      }
    },
  };
}
