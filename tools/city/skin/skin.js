// What the viewer and the reports draw for the city alone. The program serves this folder on top
// of the viewer's page, so the modules of both import each other as neighbours.

import { drawBots, drawSquad } from "./bots.js";
import { cityColourOf, legendEntryOf } from "./colours.js";
import { Fighters } from "./fighters.js";
import { Marks } from "./marks.js";
import { drawShape } from "./shapes.js";
import { drawRoomAlert, drawWatchers } from "./stealth.js";
import { drawClock, drawDusk } from "./time_of_day.js";

/** @type {import("./types.js").Skin} */
export const skin = {
  colourOf: cityColourOf,
  legendEntryOf,
  drawShape,
  routineEvents: ["junction_crossing", "shot", "jump", "bark", "state", "peek", "plan", "action"],
  eventSymbols: { red_run: "▲", stuck_removed: "■" },

  createOverlay() {
    const marks = new Marks();
    const fighters = new Fighters();
    return {
      drawShade: (context, { observation }) => drawDusk(context, observation),
      drawWorld(context, frame, scale) {
        drawWatchers(context, frame.observation, scale);
        drawBots(context, frame.observation, scale);
        marks.draw(context, frame, scale);
        fighters.draw(context, frame, scale);
      },
      drawScreen(context, { observation, ...frame }) {
        if ("status" in frame) {
          return; // live play has these in its HUD
        }
        drawClock(context, observation);
        drawRoomAlert(context, observation);
        drawSquad(context, observation);
      },
    };
  },
};
