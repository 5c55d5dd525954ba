// Keeps what is on screen in the page's address, and offers it for sharing.

/** @import { Inspector } from "../inspector.js" */
/** @import { Playhead } from "../playhead.js" */
/** @import { Scene } from "../scene.js" */
/** @import { Search } from "./search.js" */

import { byId, show } from "../panels.js";

const WRITE_MS = 200; // browsers refuse to change an address more often
const MAX_PIXELS = 1e12; // from the origin, beyond which the picture cannot be drawn

export class Address {
  #playhead;
  #scene;
  #inspector;
  #search;
  #isDue = false;
  #known = location.hash; // as last read or written; any other is an edit that is still to be read

  /**
   * @param {Playhead} playhead
   * @param {Scene} scene
   * @param {Inspector} inspector
   * @param {Search} search
   */
  constructor(playhead, scene, inspector, search) {
    this.#search = search;
    this.#playhead = playhead;
    this.#scene = scene;
    this.#inspector = inspector;
    addEventListener("hashchange", () => this.restore());
  }

  /** Shows what the address says. Returns false if it names no tick. */
  restore() {
    this.#known = location.hash;
    const fields = new URLSearchParams(location.hash.slice(1));
    const [tick, entity, x, z, zoom] = ["tick", "entity", "x", "z", "zoom"]
      .map((key) => Number(fields.get(key) || NaN));
    if (!Number.isFinite(tick)) {
      return false;
    }
    this.#playhead.stopAt(tick);
    this.#playhead.select(Number.isInteger(entity) && entity >= 0 ? entity : null);
    this.#playhead.chart(fields.get("chart"));
    this.#inspector.open(fields.get("tab") ?? "entity");
    const reach = Math.max(Math.abs(x), Math.abs(z), 1) * Math.max(zoom, 1);
    if (reach < MAX_PIXELS && zoom > 1 / MAX_PIXELS) {
      this.#scene.framing.place({ x, z }, zoom, fields.has("follow"));
    } else if (fields.has("follow")) {
      this.#scene.framing.closeIn();
    }
    const name = fields.get("entity");
    if (name && Number.isNaN(entity)) {
      this.#search.goToNamed(name, false);
    }
    return true;
  }

  /** Brings the address up to date soon. */
  update() {
    if (!this.#isDue) {
      this.#isDue = true;
      setTimeout(() => {
        this.#isDue = false;
        this.#write();
      }, WRITE_MS);
    }
  }

  share() {
    const { tick, selected, outline } = this.#playhead;
    this.#playhead.play(false);
    this.#write();
    show("share-address", location.href);
    const entity = selected === null ? "" : ` --entity ${selected}`;
    show("share-command", `${outline.command} --tick ${tick}${entity}`);
    byId("share").showModal();
  }

  #write() {
    const { tick, selected, charted, picture } = this.#playhead;
    const { centre, scale, following } = this.#scene.stage.camera;
    const { tab } = this.#inspector;
    const [x, z, zoom] = [centre.x, centre.z, scale].map((each) => Number(each.toPrecision(9)));
    const fields = Object.entries({
      tick, entity: selected, x, z, zoom,
      follow: following ? 1 : null,
      tab: tab === "entity" ? null : tab,
      chart: charted?.path ?? null,
    }).filter(([, value]) => value !== null).map(([key, value]) => [key, String(value)]);
    const hash = `#${new URLSearchParams(fields)}`;
    // Until there is a picture, the camera has not been fitted.
    if (picture && hash !== location.hash && location.hash === this.#known) {
      history.replaceState(null, "", hash);
      this.#known = location.hash;
    }
  }
}
