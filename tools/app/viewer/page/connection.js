// The WebSocket connections to the server, for live play and for `lockstep view`.

/** @import { Controls, Frame, Scenery } from "./types.js" */

const openSocket = () => new WebSocket(`ws://${location.host}${location.pathname}socket`);

/**
 * Joins live play. The server sends the scenery, then frames for as long as each is answered with
 * the controls.
 * @param {object} handlers
 * @param {(scenery: Scenery) => void} handlers.onScenery
 * @param {(frame: Frame) => void} handlers.onFrame
 * @param {() => void} handlers.onClose
 * @returns {(controls: Controls) => void} sends the controls
 */
export function connect({ onScenery, onFrame, onClose }) {
  const socket = openSocket();
  socket.addEventListener("message", ({ data }) => {
    const message = JSON.parse(data);
    if ("scenery" in message) {
      onScenery(message.scenery);
    } else {
      onFrame(message);
    }
  });
  socket.addEventListener("close", onClose);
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
