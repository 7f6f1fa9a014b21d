// Keeps a view current. The server answers 204 while the version that is shown is still the latest.

/** Only the dashboard's own responses are ever parsed as HTML. */
const policy = /** @type {{ trustedTypes?: { createPolicy<T>(name: string, rules: T): T } }} */ (window).trustedTypes;
const rules = { createHTML: (/** @type {string} */ html) => html };
const trusted = policy?.createPolicy("webvet", rules) ?? rules;

/** Attributes that hold what the user did, rather than what the server knows. */
const usersOwn = new Set(["open", "checked", "selected"]);

/**
 * Makes an element like another with few changes, so that focus, scrolling and typed text stay.
 * @param {Element} shown
 * @param {Element} fresh
 */
function morph(shown, fresh) {
  for (const name of shown.getAttributeNames()) {
    if (!usersOwn.has(name) && !fresh.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (!usersOwn.has(name) && shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  /** @type {ChildNode | null} */
  let next = shown.firstChild;
  for (const wanted of [...fresh.childNodes]) {
    const match = counterpart(shown, next, wanted);
    if (match === null) {
      shown.insertBefore(wanted, next);
      continue;
    }
    next = removeUpTo(next, match)?.nextSibling ?? null;
    if (match.isEqualNode(wanted)) continue;
    if (match instanceof Element && wanted instanceof Element) morph(match, wanted);
    else match.nodeValue = wanted.nodeValue;
  }
  removeUpTo(next, null);
}

/**
 * Finds the node that stands for a wanted one: the child with its ID, or else the next if that is of its kind.
 * @param {Element} parent
 * @param {ChildNode | null} next
 * @param {ChildNode} wanted
 * @returns {ChildNode | null}
 */
function counterpart(parent, next, wanted) {
  if (wanted instanceof Element && wanted.id) {
    const same = document.getElementById(wanted.id);
    return same?.parentNode === parent && same.nodeName === wanted.nodeName ? same : null;
  }
  return next?.nodeName === wanted.nodeName && !(next instanceof Element && next.id) ? next : null;
}

/**
 * @param {ChildNode | null} first
 * @param {ChildNode | null} kept A later sibling, or null to remove all the rest.
 */
function removeUpTo(first, kept) {
  while (first !== null && first !== kept) {
    const after = first.nextSibling;
    first.remove();
    first = after;
  }
  return first;
}

/** @param {HTMLElement} app */
async function refresh(app) {
  const response = await fetch(location.href, { headers: { "Webvet-Version": app.dataset.version ?? "" } });
  if (response.status === 204) return;
  const fresh = new DOMParser().parseFromString(trusted.createHTML(await response.text()), "text/html");
  const freshApp = fresh.getElementById(app.id);
  if (freshApp === null) throw new Error(`the dashboard answered ${response.status}`);
  document.title = fresh.title;
  morph(app, freshApp);
}

/**
 * @param {HTMLElement} app
 * @param {HTMLElement} button
 */
async function keepCurrent(app, button) {
  let paused = false;
  button.hidden = false;
  button.addEventListener("click", () => (paused = !paused));
  for (let reached = true, took = 0; ; ) {
    const state = paused ? "paused" : reached ? "on" : "lost";
    button.dataset.state = state;
    const label = { on: "Pause updates", paused: "Resume updates", lost: "webvet has stopped" }[state];
    if (button.textContent !== label) button.textContent = label;
    // A view that is slow to make is asked for less often, to leave the processor to the crawl.
    await new Promise((resolve) => setTimeout(resolve, reached ? Math.min(Math.max(200, 5 * took), 3000) : 2000));
    if (paused || document.hidden || getSelection()?.type === "Range") continue;
    const began = performance.now();
    reached = await refresh(app).then(() => true, () => false);
    took = performance.now() - began;
  }
}

const app = document.getElementById("app");
const button = document.getElementById("updates");
if (app?.dataset.version && button) void keepCurrent(app, button);

const chosen = document.querySelector(".findings .chosen");
if (chosen instanceof HTMLElement) chosen.closest(".findings")?.scrollTo(0, chosen.offsetTop - 48);

addEventListener("keydown", (event) => {
  const search = document.querySelector("input[type=search]");
  if (event.key === "/" && search instanceof HTMLElement && !(event.target instanceof HTMLInputElement)) {
    event.preventDefault();
    search.focus();
  }
});
