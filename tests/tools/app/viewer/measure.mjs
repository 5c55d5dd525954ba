// The viewer's figures for tools/dev/bench: node measure.mjs PROGRAM HOUR.replay CROWDED.replay

import { launch, openPage } from "./chromium.mjs";
import { serve } from "./lockstep.mjs";

const [program, hour, crowded] = process.argv.slice(2);
const browser = await launch();

/** Gives `use` the page of a file, as soon as that has its first picture. */
async function viewing(words, use) {
  const endings = [];
  const scope = { after: (ending) => endings.unshift(ending) };
  try {
    const { address } = await serve(scope, ["view", ...words], program);
    const page = await openPage(scope, browser, address);
    await page.locator("#view[data-tick]:not([data-tick=''])").waitFor();
    return await use(page);
  } finally {
    for (const ending of endings) {
      await ending();
    }
  }
}

/** In the page: the longest wait, from typing a tick to its picture. */
async function slowestSeek(ticks) {
  const [box, view] = ["#tick", "#view"].map((id) => document.querySelector(id));
  let slowest = 0;
  for (const tick of ticks) {
    const start = performance.now();
    box.value = tick;
    box.dispatchEvent(new Event("change"));
    while (Number(view.dataset.tick) !== tick) {
      await new Promise(requestAnimationFrame);
    }
    slowest = Math.max(slowest, performance.now() - start);
  }
  return slowest;
}

/** In the page: what is drawn in ten seconds of playing. */
async function playback() {
  const shown = () => Number(document.querySelector("#view").dataset.tick);
  const [start, first] = [performance.now(), shown()];
  const seen = new Set();
  document.querySelector("#play").click();
  while (performance.now() - start < 10_000) {
    await new Promise(requestAnimationFrame);
    seen.add(shown());
  }
  const seconds = (performance.now() - start) / 1000;
  return { pace: (shown() - first) / 60 / seconds, pictures_per_second: seen.size / seconds };
}

// The last tick before a keyframe is the farthest from one. These leap both ways over the hour.
const worstTicks = Array.from({ length: 30 }, (_, index) => (60 - ((index * 23) % 60)) * 3600 - 1);
const untilRead = (page) => page.getByText("Identical to").waitFor({ timeout: 600_000 });

const seeks = await viewing([hour], async (page) => {
  const first = await page.evaluate(slowestSeek, worstTicks);
  await untilRead(page);
  return { first_seek_ms: first, later_seek_ms: await page.evaluate(slowestSeek, worstTicks) };
});
const played = await viewing([crowded, "--tick", "5400"], async (page) => {
  await untilRead(page);
  return page.evaluate(playback);
});
await browser.close();
console.log(JSON.stringify({ ...seeks, ...played }));
