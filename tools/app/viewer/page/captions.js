// The captions that describe what `lockstep view` is showing.

/** @import { Playhead } from "./playhead.js" */

import { byId, clockText, element, show, timeText } from "./panels.js";

/**
 * Where the divergence can first be seen, when that is later than where it is.
 * @param {Playhead} playhead
 */
export function evidenceOf(playhead) {
  const { tick, visible } = playhead.outline.divergence;
  const comparable = playhead.comparableFrom(tick ?? 0);
  if (tick !== null && comparable !== undefined && comparable > tick) {
    return { tick: comparable, text: `Compare at keyframe ${comparable}` };
  }
  return visible !== null && visible !== tick
    ? { tick: visible, text: `Visible at ${visible}` }
    : undefined;
}

/** @param {Playhead} playhead */
export function showOutline(playhead) {
  const { run, ghost, notes, ready, last_tick: last, divergence, keyframes } = playhead.outline;
  const { first_tick: first, rate, is_trace: isTrace } = playhead.outline;
  show("run", run).title = run;
  Object.assign(show("ghost", ghost ?? ""), { title: ghost ?? "", hidden: ghost === null });
  byId("changes-tab").hidden = ghost === null;
  byId("notes").replaceChildren(...notes.map((note) => element("li", {}, note)));

  const { tick, visible } = divergence;
  const same = ghost === null ? "Identical to the recording"
    : isTrace ? "The traces agree" : "The runs are identical";
  show("verdict", visible !== null || ready < last || (isTrace && ghost === null) ? ""
    : tick !== null ? "State only: every observation is equal"
    : notes.length > 0 ? "No difference in the ticks that were compared" : same);
  show("to-divergence", `≠ Diverges at tick ${tick}`).hidden = tick === null;
  const evidence = evidenceOf(playhead);
  show("to-evidence", evidence?.text ?? "").hidden = !evidence;
  show("length", `of ${last} (${clockText(last, rate)})`).title = `${rate} ticks a second`;
  const percent = Math.floor((100 * (ready - first)) / (last - first));
  show("progress", ready < last ? `Reading the run: ${percent}%` : "");
  byId("previous-keyframe").hidden = byId("next-keyframe").hidden = keyframes.length === 0;
}

/** Says that the server has gone, and turns off what would need it. */
export function showDisconnected() {
  show("verdict", "Disconnected: run lockstep view again");
  show("progress", "");
  document.querySelectorAll("#transport :is(button, input, select), #search")
    .forEach((control) => control.toggleAttribute("disabled", true));
}

/** @param {Playhead} playhead */
export function showPosition(playhead) {
  const { picture, playing, tick } = playhead;
  show("play", playing ? "Pause" : "Play");
  show("clock", timeText(tick, playhead.outline.rate));
  show("caption", captionOf(playhead));
  if (document.activeElement !== byId("tick")) {
    byId("tick").value = String(tick);
  }
  byId("view").dataset.tick = picture?.tick ?? "";
}

/**
 * Returns a note on why the picture is incomplete, if it is.
 * @param {Playhead} playhead
 */
function captionOf({ error, waiting, tick, picture, outline, playing, message, isConnected }) {
  if (!isConnected || message) {
    return isConnected ? message : "The server has stopped. This is the last picture that it sent.";
  }
  if (error || waiting || !picture) {
    return error || `${outline.is_trace ? "Reading" : "Running"} to tick ${tick}…`;
  }
  if (picture.run.tick !== picture.tick && picture.next !== null) {
    const file = outline.is_trace && outline.more_ghosts.length === 0 ? "The trace" : outline.run;
    return playing ? "" : `${file} has no tick ${picture.tick}. This is ${picture.run.tick}.`;
  }
  if (picture.run.tick !== picture.tick) {
    return `This is tick ${picture.run.tick}, the last that is known of ${outline.run}.`;
  }
  if (outline.ghost !== null && !picture.ghost && outline.more_ghosts.length === 0) {
    const next = outline.keyframes.find((each) => each > picture.tick);
    const hint = next ? ` K goes to its next keyframe, tick ${next}.` : "";
    return `The ghost is not known here.${hint}`;
  }
  return outline.is_trace && outline.extent === null
    ? "Nothing to draw: no object has an id and a position. Click a number to chart it."
    : "";
}
