// Starts each map and clip of an HTML report once it scrolls into view.

/** @import { Pictures } from "./report-data.js" */
import { COLOURS, DARK_COLOURS } from "./palette.js";
import { showClip } from "./report-clip.js";
import { unpackScenery } from "./report-data.js";
import { showMap } from "./report-map.js";
import { Stage } from "./stage.js";

/** @param {HTMLCanvasElement} canvas */
function show(canvas) {
  /** @type {Pictures} */
  const pictures = JSON.parse(canvas.closest("section")?.querySelector("script")?.text ?? "");
  const scenery = unpackScenery(pictures);
  const stage = new Stage(canvas, scenery, pictures.clip?.rate ?? 1);
  const draw = canvas.classList.contains("clip") && pictures.clip
    ? showClip(canvas, stage, pictures.clip)
    : showMap(canvas, stage, scenery, pictures);

  // The wheel scrolls the page, and zooms only once the picture has been clicked.
  canvas.tabIndex = 0;
  canvas.title = "Drag to move; click, then use the wheel to zoom";
  canvas.parentElement?.addEventListener("wheel", (event) => {
    if (document.activeElement !== canvas) {
      event.stopPropagation();
    }
  }, { capture: true });
  canvas.addEventListener("wheel", draw, { passive: true });
  canvas.addEventListener("pointermove", ({ buttons }) => buttons === 1 && draw());
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const followTheme = () => {
    stage.usePalette(dark.matches ? DARK_COLOURS : COLOURS);
    draw();
  };
  dark.addEventListener("change", followTheme);
  followTheme();
  new ResizeObserver(draw).observe(canvas);
}

const watcher = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
    watcher.unobserve(target);
    show(/** @type {HTMLCanvasElement} */ (target));
  }
}, { rootMargin: "600px" });
document.querySelectorAll("canvas").forEach((canvas) => watcher.observe(canvas));
