// Shares the keyboard between the game and the page's controls.

/**
 * While the focus is in `panel`, the game gets no key. Escape hands the keys back, and so does
 * sending a form or using a control with the pointer.
 * @param {HTMLElement} panel
 */
export function keepKeysIn(panel) {
  let byPointer = false;
  const handBack = () => /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  const matches = (/** @type {Event} */ { target }, /** @type {string} */ selector) =>
    target instanceof Element && target.closest(selector) !== null;

  panel.addEventListener("pointerdown", () => (byPointer = true));
  panel.addEventListener("keydown", (event) => {
    byPointer = false;
    event.stopPropagation();
    if (event.key === "Escape") {
      handBack();
    }
  });
  panel.addEventListener("click", (event) => {
    if (byPointer && matches(event, "button, summary, [type=checkbox]")) {
      handBack();
    }
  });
  panel.addEventListener("change", (event) => byPointer && matches(event, "select") && handBack());
  panel.addEventListener("submit", handBack);
}
