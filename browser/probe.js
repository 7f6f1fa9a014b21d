// Uses a page after its snapshot, to learn what no snapshot shows: what focus does, and what
// another viewport does. It only observes; the rules judge. Go calls __webvetProbe.
(() => {
  "use strict";
  /** @typedef {{kind: string, text?: string, degrees?: number}} Fact */
  /** @typedef {(target: EventTarget) => Record<string, unknown[]>} Listeners */

  /** Bounds on the work for one page. */
  const most = { kindsOfControl: 40, suspects: 8, neighbours: 60, clippers: 200, texts: 500 };

  /** @type {Map<Element, Fact[]>} */
  const observed = new Map();
  /** @type {(element: Element, fact: Fact) => unknown} */
  const observe = (element, fact) => observed.set(element, [...(observed.get(element) ?? []), fact]);

  /** @type {(Document | ShadowRoot)[]} The document, and its open shadow trees. */
  const roots = [document];
  /** @param {string} selector */
  const select = (selector) => roots.flatMap((root) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]));

  /** @param {Element} element */
  const shown = (element) => element.checkVisibility({ visibilityProperty: true });

  const focused = () => {
    let element = document.activeElement;
    while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
    return element;
  };

  /** @param {HTMLElement} element */
  const focus = (element) => element.focus({ preventScroll: true });

  /** Gives the timers that a handler has just set a moment to run. */
  const pause = async () => {
    const watcher = Reflect.get(window, "__webvet");
    for (let turns = 0; turns < 5 && (turns === 0 || watcher.busy()); turns++) {
      await new Promise((resolve) => setTimeout(resolve, turns && 15));
    }
  };

  const finishTransitions = () => document.getAnimations().forEach((animation) => animation instanceof CSSTransition && animation.finish());

  /**
   * Looks for an element that takes focus back each time that it moves to the end of the page.
   * @param {HTMLElement[]} stops
   * @param {Listeners} listeners
   */
  async function findTrap(stops, listeners) {
    /** @type {(target: EventTarget, ...types: string[]) => boolean} */
    const hears = (target, ...types) => types.some((type) => type in listeners(target));
    const suspects = stops.filter((stop) => !(stop instanceof HTMLAnchorElement && !stop.onblur) && hears(stop, "blur", "focusout") && shown(stop));
    if (suspects.length === 0) return false;
    const exit = document.documentElement.appendChild(document.createElement("button"));
    for (const suspect of suspects.slice(0, most.suspects)) {
      focus(suspect);
      let held = 0;
      for (; held < 3; held++) {
        focus(exit);
        await pause();
        if (focused() === exit || focused() === document.body) break;
      }
      if (held < 3) continue;
      /** @type {EventTarget[]} */
      const path = [window, ...suspects];
      for (let at = suspect.parentNode; at; at = at.parentNode) path.push(at);
      const keys = path.some((target) => hears(target, "keydown", "keyup", "keypress"));
      observe(suspect, { kind: keys ? "holds-focus-and-hears-keys" : "holds-focus" });
      return true;
    }
    exit.remove();
    return false;
  }

  /** @param {HTMLElement[]} stops */
  async function findGuards(stops) {
    if (!document.scripts.length) return;
    for (const stop of stops.filter((stop) => stop.closest("[aria-hidden=true i]") && shown(stop)).slice(0, most.suspects)) {
      focus(stop);
      await pause();
      if (focused() !== stop) observe(stop, { kind: "passes-focus-on" });
    }
  }

  const marks = (
    "color background border-top border-right border-bottom border-left box-shadow text-decoration text-shadow font " +
    "opacity filter transform translate scale display visibility content fill stroke clip clip-path inset width height"
  ).split(" ");

  /** @param {CSSStyleDeclaration} style */
  const outline = (style) => (style.outlineStyle === "none" || style.outlineWidth === "0px" || /^rgba.*, 0\)$/.test(style.outlineColor) ? "" : style.outline);

  /** @param {Element[]} group */
  const looks = (group) =>
    group
      .flatMap((element) => [null, "::before", "::after"].map((pseudo) => getComputedStyle(element, pseudo)))
      .map((style) => (style.content === "none" ? "" : outline(style) + marks.map((mark) => style.getPropertyValue(mark))))
      .join();

  /**
   * @param {Element} element
   * @returns {Element[]} What a style for the element's focus is likely to reach.
   */
  function neighbours(element) {
    const group = [element, ...element.querySelectorAll("*")].slice(0, most.neighbours / 2);
    for (let at = element.parentElement, up = 0; at && up < 4; at = at.parentElement, up++) group.push(at);
    const next = element.nextElementSibling;
    if (next) group.push(next, ...[...next.querySelectorAll("*")].slice(0, 8));
    group.push(...[element.previousElementSibling, next?.nextElementSibling].filter((sibling) => !!sibling));
    return group.slice(0, most.neighbours);
  }

  /** These have a caret, or inner parts whose styles a script cannot read. */
  const marksItself = ":read-write, [type=range i], [type=file i], [type=color i], iframe, object, embed, audio, video";

  /**
   * Tries one control of each kind.
   * @param {HTMLElement[]} stops
   */
  function findUnmarked(stops) {
    const kinds = new Set();
    const changes = new MutationObserver(() => {});
    changes.observe(document, { subtree: true, childList: true, attributes: true });
    for (const stop of stops) {
      const kind = [stop, stop.parentElement, stop.parentElement?.parentElement].map((at) => at?.tagName + "." + at?.getAttribute("class")).join();
      if (kinds.has(kind) || stop.matches(marksItself) || !shown(stop)) continue;
      if (kinds.add(kind).size > most.kindsOfControl) break;
      focus(stop);
      if (focused() !== stop || outline(getComputedStyle(stop))) continue;
      const group = neighbours(stop);
      finishTransitions();
      const withFocus = looks(group);
      changes.takeRecords();
      stop.blur();
      finishTransitions();
      if (looks(group) === withFocus && changes.takeRecords().length === 0) observe(stop, { kind: "focus-unmarked" });
    }
    changes.disconnect();
    const last = focused();
    if (last instanceof HTMLElement) last.blur();
  }

  /** @type {Map<Element, number>} The angle of each element that a rule for one orientation transforms. */
  const angles = new Map();
  let mediaRulesClip = false;
  let rulesTouchOutlines = false;

  /** @param {Element} element */
  function angle(element) {
    const { transform, rotate } = getComputedStyle(element);
    const { a, b } = new DOMMatrix(transform);
    return (Math.atan2(b, a) * 180) / Math.PI + (rotate.includes(" ") ? 0 : parseFloat(rotate) || 0);
  }

  /**
   * @param {CSSStyleSheet | CSSGroupingRule | null} parent
   * @param {string} media The queries that its rules are under.
   */
  function survey(parent, media) {
    let rules;
    try {
      rules = parent?.cssRules ?? [];
    } catch {
      rulesTouchOutlines = true; // The sheet has another origin.
      return;
    }
    for (const rule of rules) {
      if (rule instanceof CSSStyleRule) {
        const { outlineStyle, outlineWidth, outlineColor, outline } = rule.style;
        rulesTouchOutlines ||= Boolean(outlineStyle || outlineWidth || outlineColor || outline || rule.cssRules.length);
        if (!media) continue;
        mediaRulesClip ||= /hidden|clip/.test(rule.style.overflowX + rule.style.overflowY);
        if (media.includes("orientation") && (rule.style.transform || rule.style.rotate)) {
          for (const element of document.querySelectorAll(rule.selectorText)) angles.set(element, angle(element));
        }
      } else if (rule instanceof CSSImportRule) {
        survey(rule.styleSheet, media + rule.media.mediaText);
      } else if (rule instanceof CSSGroupingRule) {
        survey(rule, media + (rule instanceof CSSMediaRule ? rule.conditionText : ""));
      }
    }
  }

  /**
   * Yields the text that no other box, and no positioning, takes out of a box's hands.
   * @param {Element} parent
   * @param {boolean} own Whether the parent's text is on the box's own lines.
   * @returns {Generator<[Text, boolean]>}
   */
  function* textsOf(parent, own) {
    for (const node of (parent.shadowRoot ?? parent).childNodes) {
      if (node instanceof Text && node.data.trim()) yield [node, own];
      if (!(node instanceof HTMLElement) || node.ariaHidden === "true" || !node.checkVisibility({ visibilityProperty: true, opacityProperty: true })) continue;
      const { overflow, position, transform, display } = getComputedStyle(node);
      if (overflow === "visible" && position !== "absolute" && position !== "fixed" && transform === "none") {
        yield* textsOf(node, own && display === "inline");
      }
    }
  }

  /**
   * @param {Element} box
   * @param {CSSStyleDeclaration} style
   * @returns {Fact | undefined} The first text that the box shows only a part of.
   */
  function cutText(box, style) {
    const edges = box.getBoundingClientRect();
    // An ellipsis, a line clamp, and a box of exactly one line cut text on purpose.
    const across = /hidden|clip/.test(style.overflowX) && style.textOverflow === "clip";
    const down = /hidden|clip/.test(style.overflowY) && style.webkitLineClamp === "none";
    const range = document.createRange();
    let count = 0;
    for (const [text, own] of textsOf(box, true)) {
      if (++count > most.texts) break;
      range.selectNodeContents(text);
      const lines = [...range.getClientRects()].filter((line) => line.width > 0);
      /** @param {DOMRect} line */
      const heightShown = (line) => (Math.min(line.bottom, edges.bottom) - Math.max(line.top, edges.top)) / line.height;
      if (!lines.some((line) => heightShown(line) > 0.1 && line.right > edges.left + 1 && line.left < edges.right - 1)) continue;
      const oneLine = Math.abs((parseFloat(style.lineHeight) || lines[0].height) - edges.height) <= 1;
      // A line's box is taller than its letters.
      const cut = down && !oneLine ? lines.filter((line) => heightShown(line) < 0.7) : [];
      if (own && cut.some((line) => heightShown(line) > 0.25)) return { kind: "cuts-own-line", text: text.data.trim().slice(0, 200) };
      if (cut.length > 0 || (across && lines.some((line) => line.right > edges.right + 4 || line.left < edges.left - 4))) {
        return { kind: "cuts-text", text: text.data.trim().slice(0, 200) };
      }
    }
  }

  const probe = {
    /**
     * @param {Listeners} listeners DevTools' getEventListeners.
     * @param {boolean} shadowed Whether the page has shadow trees.
     * @returns {Promise<{found: boolean, turns: boolean, clips: boolean}>} Whether there are results, and which other viewports are worth a look.
     */
    async start(listeners, shadowed) {
      for (const root of shadowed ? roots : []) {
        for (const { shadowRoot } of root.querySelectorAll("*")) if (shadowRoot) roots.push(shadowRoot);
      }
      for (const sheet of [...document.styleSheets, ...document.adoptedStyleSheets]) survey(sheet, sheet.media.mediaText.replace(/^(all|screen)$/, ""));
      const stops = select(":is(a[href], button, input, select, textarea, summary, [tabindex]):not(:disabled, [tabindex^='-'])");
      if (!(await findTrap(stops, listeners))) {
        await findGuards(stops);
        if (rulesTouchOutlines || shadowed || document.querySelector("[style*=outline i]")) findUnmarked(stops);
      }
      return { found: observed.size > 0, turns: angles.size > 0, clips: mediaRulesClip };
    },

    /** Call this in the other orientation. */
    turned() {
      finishTransitions();
      for (const [element, before] of angles) {
        if (shown(element)) observe(element, { kind: "turns", degrees: angle(element) - before });
      }
    },

    /** Call this in the viewport of a zoomed page. */
    zoomed() {
      finishTransitions();
      let clippers = 0;
      for (const box of select("*")) {
        if (!(box instanceof HTMLElement) || box === document.body || box === document.documentElement) continue;
        const { clientWidth, clientHeight } = box;
        if (clientWidth <= 1 || clientHeight <= 1 || (box.scrollWidth <= clientWidth && box.scrollHeight <= clientHeight)) continue;
        const style = getComputedStyle(box);
        if (!/hidden|clip/.test(style.overflow) || style.clip !== "auto" || style.clipPath !== "none" || box.closest("[aria-hidden=true i]")) continue;
        if (++clippers > most.clippers) break;
        const fact = box.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && cutText(box, style);
        if (fact) observe(box, fact);
      }
    },

    /** @returns {(string | Element)[]} Each element, followed by its facts as JSON. */
    results() {
      // The page is done with, and must not be laid out again when its viewport is put back.
      document.documentElement.style.setProperty("display", "none", "important");
      return [...observed].flatMap(([element, facts]) => [element, JSON.stringify(facts)]);
    },
  };
  Object.assign(window, { __webvetProbe: probe });
})();
