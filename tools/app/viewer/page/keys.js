// Connects the keyboard and the buttons of `lockstep view` to their actions.

import { byId, keyOf } from "./panels.js";

/** The key that each button presses. A trailing ! adds Shift. */
const BUTTONS = {
  "play": " ", "back": "arrowleft", "forward": "arrowright", "follow": "f", "fit": "m",
  "to-divergence": "d", "to-evidence": "d!", "next-event": "e", "previous-event": "e!",
  "next-keyframe": "k", "previous-keyframe": "k!", "theme": "t",
  "entity-tab": "1", "changes-tab": "2", "events-tab": "3", "state-tab": "4",
  "show-side": "v", "turn-left": "[", "turn-right": "]", "close-chart": "c", "show-share": "s",
};

/**
 * @param {Record<string, ((shift: boolean) => unknown) | undefined>} actions by key, in lower case
 * @param {() => void} redraw called after each key and click
 */
export function bindKeys(actions, redraw) {
  addEventListener("keydown", (event) => {
    const action = actions[keyOf(event)];
    const target = /** @type {HTMLElement} */ (event.target);
    const itsOwn = target.matches("#tick, #search, select") || (event.key === " " && target.matches(
      ":is(button, input):focus-visible"));
    const plain = !event.ctrlKey && !event.metaKey && !event.altKey;
    if (action && plain && !itsOwn && !document.querySelector("dialog[open]")) {
      event.preventDefault();
      action(event.shiftKey);
      redraw();
    }
  });
  for (const [id, key] of Object.entries(BUTTONS)) {
    byId(id).addEventListener("click", () => actions[key.replace("!", "")]?.(key.endsWith("!")));
  }
  addEventListener("click", ({ target, detail }) => {
    // After a mouse click, Space should toggle playback and not press that button again.
    if (detail > 0 && target instanceof HTMLElement) {
      target.closest("button")?.blur();
    }
    redraw();
  });
}
