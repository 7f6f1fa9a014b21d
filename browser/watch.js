// Runs in every frame before the page's own scripts. It keeps the page in its tab, and tells when
// the page is at rest. Built-ins are taken now, since pages replace them.
(() => {
  "use strict";
  const { setTimeout, requestAnimationFrame, requestIdleCallback, MutationObserver, Promise, OffscreenCanvas } = window;
  const now = performance.now.bind(performance);

  /** A timer that is longer, or deeper in a chain of timers, is a clock rather than part of loading. */
  const longestDelay = 1000;
  const deepestChain = 4;

  /** @type {Set<number>} The timers to wait for. */
  const timers = new Set();
  let depth = 0;

  for (const name of /** @type {const} */ (["setTimeout", "setInterval"])) {
    const schedule = window[name].bind(window);
    /** @type {(handler: TimerHandler, delay?: number, ...args: unknown[]) => number} */
    const watched = (handler, delay, ...args) => {
      if (typeof handler !== "function") return schedule(handler, delay, ...args);
      const chain = depth + 1;
      const id = schedule(() => {
        timers.delete(id);
        depth = chain;
        try {
          handler.apply(window, args);
        } finally {
          depth = 0;
        }
      }, delay);
      if (chain <= deepestChain && !(Number(delay) > longestDelay)) timers.add(id);
      return id;
    };
    Object.assign(window, { [name]: watched });
  }
  for (const name of /** @type {const} */ (["clearTimeout", "clearInterval"])) {
    const clear = window[name].bind(window);
    Object.assign(window, {
      [name]: (/** @type {number} */ id) => {
        timers.delete(id);
        clear(id);
      },
    });
  }

  /** @type {Set<string>} Where the page tried to go. */
  const routes = new Set();

  // A navigation that began would stop the parser, even though its request is refused.
  if (window === top) {
    Reflect.get(window, "navigation")?.addEventListener(
      "navigate",
      (/** @type {Event & {destination: {url: string, sameDocument: boolean}, formData: unknown}} */ event) => {
        if (event.destination.sameDocument) return;
        event.preventDefault();
        if (!event.formData) routes.add(event.destination.url);
      },
    );
    // A form stops the parser sooner still.
    HTMLFormElement.prototype.submit = () => {};
    addEventListener("submit", (event) => {
      if (event.target instanceof HTMLFormElement && event.target.method !== "dialog") event.preventDefault();
    });
  }
  window.open = (url) => {
    if (url && URL.canParse(url, document.baseURI)) routes.add(new URL(url, document.baseURI).href);
    return null;
  };
  // The tab's history holds the pages that were checked before.
  History.prototype.back = History.prototype.go = window.close = window.print = () => {};
  // These workers outlive the page, and make requests that the tab is not asked about.
  if ("ServiceWorkerContainer" in window) ServiceWorkerContainer.prototype.register = () => new Promise(() => {});
  Reflect.deleteProperty(window, "SharedWorker");

  /** @returns {(typeof watcher)[]} The watchers of the child frames that have our origin. */
  const children = () =>
    Array.from({ length: window.frames.length }, (_, i) => {
      try {
        return Reflect.get(window[i], "__webvet");
      } catch {
        return undefined;
      }
    }).filter(Boolean);

  const watcher = {
    /** @returns {boolean} Whether a timer of this frame, or of one below it, is due. */
    busy: () => timers.size > 0 || children().some((child) => child.busy()),

    /**
     * Waits for a frame and an idle moment in which no timer is due and the tree stays as it is.
     * @param {number} patience In milliseconds.
     * @returns {Promise<boolean>} Whether there was one in time.
     */
    async settle(patience) {
      // In a sandbox without scripts, our own callbacks would not be called either.
      if (matchMedia("(scripting: none)").matches || (!document.querySelector("script") && !watcher.busy())) return true;
      const deadline = now() + patience;
      let changed = true;
      const observer = new MutationObserver(() => (changed = true));
      observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
      while (changed && now() < deadline) {
        changed = watcher.busy();
        await new Promise((resolve) => {
          requestAnimationFrame(() => requestIdleCallback(resolve, { timeout: 100 }));
          setTimeout(resolve, 250); // A browser may draw no frames for a tab that nobody sees.
        });
        changed ||= watcher.busy();
      }
      observer.disconnect();
      return !changed;
    },

    /** Ends fades and slides, so that styles are as a reader will see them, and tells what a snapshot cannot. */
    finish() {
      children().forEach((child) => child.finish());
      for (const animation of document.getAnimations()) {
        try {
          animation.finish();
        } catch {
          // It has no end.
        }
      }
      const root = document.documentElement;
      // What is selected is laid out, even where "content-visibility: auto" would skip it.
      if (root) getSelection()?.selectAllChildren(root);
      let scheme = root ? getComputedStyle(root).colorScheme : "";
      if (scheme === "normal") scheme = document.querySelector("meta[name=color-scheme i]")?.getAttribute("content") ?? "";
      return { routes: [...routes], dark: scheme.includes("dark") && !scheme.includes("light") };
    },

    /**
     * @param {string[]} colors In any colour space.
     * @returns {string[]} The same, as color(srgb …).
     */
    toSRGB(colors) {
      const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
      return colors.map((color) => {
        context.fillStyle = `color(from ${color} srgb r g b / alpha)`;
        return String(context.fillStyle);
      });
    },
  };
  Object.defineProperty(window, "__webvet", { value: Object.freeze(watcher) });
})();
