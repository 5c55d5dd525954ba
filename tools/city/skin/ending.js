// The last screen of live play: whether the file is whole, and the commands for it.

/** @import { Ending, Session } from "./play_types.js" */

import { byId, element, show, timeText } from "./panels.js";
import { TICKS_PER_SECOND } from "./tick_rate.js";

/** @typedef {{status: string, title: string, text: string, commands: string[][]}} Summary */

/**
 * @param {Session | undefined} session missing if the server never let this tab in
 * @param {Ending | undefined} ending missing if the connection broke first
 * @returns {Summary}
 */
function summaryOf(session, ending) {
  if (!session) {
    const text = "The server has stopped, or has as many tabs as it takes.";
    return { status: "Disconnected", title: "Could not join", text, commands: [] };
  }
  const { file, commands: { replay, view, accept, recover } } = session;
  const ifDamaged = [["Check it", replay], ["View it", view], ["Recover it", recover]];
  if (!ending) {
    const text = "If the server still runs, it is still recording: reload to join again. If it was "
      + `killed, ${file} is cut short, and lacks at most the last second. `
      + "The first command tells whether it is whole.";
    return { status: "Disconnected", title: "The connection was lost", text, commands: ifDamaged };
  }
  if (!ending.is_whole) {
    const text = `${file} is cut short, and its intact part is kept. The error: ${ending.error}`;
    return { status: "Failed", title: "The recording failed", text, commands: ifDamaged };
  }
  const count = ending.marks.length;
  const marks = count === 0 ? "" : `, with ${count} ${count === 1 ? "mark" : "marks"}`;
  return {
    status: "Saved",
    title: "The recording is saved",
    text: `${file} is whole: ${timeText(ending.ticks, TICKS_PER_SECOND)} of play${marks}.`,
    commands: [["Check it", replay], ["View it", view], ["Keep it as a golden", accept]],
  };
}

/**
 * @param {Session | undefined} session
 * @param {Ending | undefined} ending
 */
export function showEnding(session, ending) {
  const { status, title, text, commands } = summaryOf(session, ending);
  show("status", status).classList.remove("recording");
  show("ending-title", title);
  show("ending-text", text);
  byId("ending-commands").replaceChildren(...commands.flatMap(([label, command]) =>
    [element("dt", {}, label), element("dd", {}, element("code", {}, command))]));
  byId("ending-folder").hidden = commands.length === 0;
  byId("help").close();
  byId("ending").hidden = false;
  document.body.classList.add("ended");
}
