// The WebSocket connections to the server, for live play and for `lockstep view`.

/** @import { Controls, Scenery } from "./types.js" */

const openSocket = () => new WebSocket(`ws://${location.host}${location.pathname}socket`);

/**
 * Joins live play. The server sends the scenery, then frames for as long as each is answered with
 * the controls, and last how the session ended. The game's page knows their types.
 * @param {object} handlers
 * @param {(scenery: Scenery, session: any) => void} handlers.onStart
 * @param {(frame: any) => void} handlers.onFrame
 * @param {(ending: any) => void} handlers.onEnd called once; with nothing if the connection broke
 * @returns {(controls: Controls) => void} sends the controls
 */
export function connect({ onStart, onFrame, onEnd }) {
  const socket = openSocket();
  const onBroken = () => onEnd(undefined);
  socket.addEventListener("message", ({ data }) => {
    const message = JSON.parse(data);
    if ("scenery" in message) {
      onStart(message.scenery, message.session);
    } else if ("ending" in message) {
      socket.removeEventListener("close", onBroken);
      onEnd(message.ending);
    } else {
      onFrame(message);
    }
  });
  socket.addEventListener("close", onBroken);
  return (controls) => {
    if (socket.readyState === WebSocket.OPEN) {
      socket.send(JSON.stringify(controls));
    }
  };
}

/** The `lockstep view` server, which sends the scenery and then answers requests in order. */
export class Server {
  #socket = openSocket();
  /** @type {{resolve: (message: any) => void, reject: (error: Error) => void}[]} */
  #waiting = [];
  /** @type {Promise<Scenery>} */
  scenery = this.#next().then((message) => message.scenery);

  /** @param {() => void} onClose */
  constructor(onClose) {
    this.#socket.addEventListener("message", ({ data }) => {
      const message = JSON.parse(data);
      const asker = this.#waiting.shift();
      return "error" in message ? asker?.reject(new Error(message.error)) : asker?.resolve(message);
    });
    this.#socket.addEventListener("close", onClose);
  }

  /**
   * Resolves to null for "ask again". Once the server has gone, it never settles.
   * @param {"outline" | "frame" | "details" | "samples" | "history" | "find"} ask
   * @param {object} about the other fields of a `ViewRequest`
   */
  async ask(ask, about) {
    if (this.#socket.readyState === WebSocket.OPEN) {
      this.#socket.send(JSON.stringify({ ask, ...about }));
    }
    return (await this.#next()).answer;
  }

  #next() {
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }
}
