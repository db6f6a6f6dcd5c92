// What SimCord's page needs for a whole fight: it follows the newest card, and holds still under a menu.

const log = document.querySelector("[role=log]");
const SMALL = "-# ";
const PICTURE = "button > img";

const seen = new Map();
const pictureSizes = new Map();
let followed = null;

const idOf = (part) => part.closest("[data-message-id]").dataset.messageId;
const controlsOf = (message) => message.querySelectorAll("[data-control-key]").length;

/** The message that a press has just posted or changed. A card that has only lost its controls is spent. */
function answer() {
  let newest = null;
  for (const message of log.querySelectorAll("[data-message-id]")) {
    const before = seen.get(idOf(message));
    const now = { text: message.textContent, controls: controlsOf(message) };
    if (!before || (now.text !== before.text && now.controls)) newest = message;
    seen.set(idOf(message), now);
  }
  return newest;
}

/** Opening a menu draws every picture anew. Without its size it would push the menu out of sight. */
function keepPictureSizes() {
  for (const picture of log.querySelectorAll(`${PICTURE}:not([width])`)) {
    Object.assign(picture, pictureSizes.get(idOf(picture)));
  }
}

/** Discord shows small text in an embed too. */
function shrinkSmallText() {
  const texts = document.createTreeWalker(log, NodeFilter.SHOW_TEXT);
  const starts = [];
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (text.data.startsWith(SMALL) && (text.previousSibling?.nodeName ?? "BR") === "BR") starts.push(text);
  }
  for (const start of starts) {
    const small = Object.assign(document.createElement("small"), { className: "markdown-subtext" });
    start.data = start.data.slice(SMALL.length);
    start.before(small);
    while (small.nextSibling && small.lastChild?.nodeName !== "BR") small.append(small.nextSibling);
  }
}

/** As in Discord, a private reply can be put away, which brings the card back. */
function offerDismissal() {
  for (const message of log.querySelectorAll(":has(> .message-ephemeral-note):not(:has(> .dismiss))")) {
    const button = document.createElement("button");
    Object.assign(button, { className: "dismiss", textContent: "Dismiss message" });
    button.addEventListener("click", () => message.classList.add("dismissed"));
    message.append(button);
  }
}

/** Its controls are near its end, so that is what must show when it is taller than the window. */
function follow() {
  if (!followed?.isConnected) return;
  if (followed.nextElementSibling) followed.scrollIntoView({ block: "end" });
  else log.scrollTop = log.scrollHeight;
}

let revision = 0;
new MutationObserver(() => {
  shrinkSmallText();
  keepPictureSizes();
  offerDismissal();
  const { publishedRevision } = window.simcordPreview;
  if (publishedRevision !== revision) followed = answer() ?? followed;
  revision = publishedRevision;
  follow();
}).observe(log, { childList: true, subtree: true });

log.addEventListener("load", ({ target }) => {
  if (!target.matches(PICTURE)) return;
  pictureSizes.set(idOf(target), { width: target.naturalWidth, height: target.naturalHeight });
}, true);

// Pictures and fonts arrive late, and move the card. It is followed until the reader takes over.
const resized = new ResizeObserver(() => requestAnimationFrame(follow));
for (const part of [log, ...log.children]) resized.observe(part);
for (const touch of ["wheel", "pointerdown", "keydown"]) {
  log.addEventListener(touch, () => { followed = null; }, { capture: true, passive: true });
}

setInterval(() => {
  const { authorized, transport } = window.simcordPreview;
  document.body.classList.toggle("stopped", !authorized || ["error", "uncertain"].includes(transport.state));
}, 1000);
document.title = "Crosshairs";
