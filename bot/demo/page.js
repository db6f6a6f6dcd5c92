// What SimCord's page needs for a whole fight: it follows the newest card, and holds still under a menu.

const log = document.querySelector("[role=log]");
const SMALL = "-# ";
const COMMAND = /<(\/[\w -]+):\d+>/g;

const messages = () => log.querySelectorAll("[data-message-id]");
const texts = new Map();
let followed = null;
let revision = 0;

/** The message that a press has just posted or changed. A card that has only lost its controls is spent. */
function answer() {
  let newest = null;
  for (const message of messages()) {
    const before = texts.get(message.dataset.messageId);
    const isLive = message.querySelector(".message-components [data-control-key]");
    if (before === undefined || (isLive && before !== message.textContent)) newest = message;
    texts.set(message.dataset.messageId, message.textContent);
  }
  return newest;
}

/** Its controls are near its end, so that is what must show when it is taller than the window. */
function follow() {
  if (!followed?.isConnected) return;
  if (followed.nextElementSibling) followed.scrollIntoView({ block: "end" });
  else log.scrollTop = log.scrollHeight;
}

/** Opening a menu loads every picture anew. If they gave up their room meanwhile, it would leave the window. */
function holdStill() {
  followed = null;
  for (const message of messages()) message.style.minHeight = `${message.offsetHeight}px`;
}

/** Discord shows small text in an embed too. */
function shrinkSmallText() {
  const walker = document.createTreeWalker(log, NodeFilter.SHOW_TEXT);
  const starts = [];
  while (walker.nextNode()) {
    const text = walker.currentNode;
    if (text.data.startsWith(SMALL) && (text.previousSibling?.nodeName ?? "BR") === "BR") starts.push(text);
  }
  for (const start of starts) {
    const small = Object.assign(document.createElement("small"), { className: "markdown-subtext" });
    start.data = start.data.slice(SMALL.length);
    start.before(small);
    while (small.nextSibling && small.lastChild?.nodeName !== "BR") small.append(small.nextSibling);
  }
}

/** Discord shows the mention of a command as its name. */
function nameCommands() {
  const walker = document.createTreeWalker(log, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = walker.currentNode;
    if (text.data.includes("</")) text.data = text.data.replace(COMMAND, "$1");
  }
}

/** As in Discord, a private reply can be put away, which brings the card back. */
function offerDismissal() {
  for (const message of log.querySelectorAll(":has(> .message-ephemeral-note):not(:has(> .dismiss))")) {
    const button = document.createElement("button");
    Object.assign(button, { className: "dismiss", textContent: "Dismiss message" });
    button.addEventListener("click", () => { message.hidden = true; });
    message.append(button);
  }
}

function redrawn() {
  shrinkSmallText();
  nameCommands();
  offerDismissal();
  const { publishedRevision } = window.simcordPreview;
  if (publishedRevision !== revision) {
    revision = publishedRevision;
    for (const message of messages()) message.style.minHeight = "";
    followed = answer() ?? followed;
  }
  follow();
}

new MutationObserver(redrawn).observe(log, { childList: true, subtree: true });

// Pictures and fonts arrive late, and move the card. It is followed until the reader takes over.
const resized = new ResizeObserver(() => requestAnimationFrame(follow));
for (const part of [log, ...log.children]) resized.observe(part);
for (const touch of ["wheel", "pointerdown", "keydown"]) {
  log.addEventListener(touch, holdStill, { capture: true, passive: true });
}

setInterval(() => {
  const { authorized, transport } = window.simcordPreview;
  document.body.classList.toggle("stopped", !authorized || ["error", "uncertain"].includes(transport.state));
}, 1000);
document.title = "Crosshairs";
