/** @import { Controls, Frame, Scenery } from "./types.js" */

/**
 * Opens the socket beside this page. The server sends the scenery, then frames for as long as each
 * is answered with the controls.
 * @param {object} handlers
 * @param {(scenery: Scenery) => void} handlers.onScenery
 * @param {(frame: Frame) => void} handlers.onFrame
 * @param {() => void} handlers.onClose
 * @returns {(controls: Controls) => void} sends the controls
 */
export function connect({ onScenery, onFrame, onClose }) {
  const socket = new WebSocket(`ws://${location.host}${location.pathname}socket`);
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
