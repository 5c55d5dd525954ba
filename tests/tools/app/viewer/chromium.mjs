import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { load } from "./lockstep.mjs";

const programNamed = (name) =>
  execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();

export const IS_FIREFOX = process.env.LOCKSTEP_BROWSER === "firefox";

/** Starts Chromium, or with LOCKSTEP_BROWSER=firefox the system's Firefox, by WebDriver BiDi. */
export function launch() {
  if (IS_FIREFOX) {
    return load("playwright-core")._bidiFirefox.launch({
      executablePath: programNamed("firefox-esr"),
      // It would add noise to what is read from a canvas.
      firefoxUserPrefs: { "privacy.baselineFingerprintingProtection": false },
    });
  }
  return load("playwright-core").chromium.launch({
    executablePath: process.env.CHROMIUM ?? programNamed("chromium"),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/** Opens an address, after handing the empty page to `prepare`. An error in it fails the test. */
export async function openPage(test, browser, address, prepare = () => {}) {
  const page = await browser.newPage({ viewport: { width: 1000, height: 700 } });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (line) => line.type() === "error" && errors.push(line.text()));
  test.after(() => page.close().then(() => assert.deepEqual(errors, [])));
  await prepare(page);
  await page.goto(address);
  return page;
}
