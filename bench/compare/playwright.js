/**
 * The parts of Playwright that are used here.
 * @typedef {{goto(url: string): Promise<unknown>, evaluate(script: string): Promise<unknown>}} Tab
 * @typedef {{newPage(): Promise<Tab>, addInitScript(script: {path: string}): Promise<unknown>}} Context
 * @typedef {{newContext(): Promise<Context>, close(): Promise<void>}} Browser
 * @typedef {{launch(options: {executablePath: string, args: string[]}): Promise<Browser>}} Launcher
 */

/**
 * Runs axe-core on the pages, which share one origin, and prints a line for each.
 * @param {Launcher} launcher
 * @param {string} axe the file of axe-core
 * @param {{chromium: string, tabs: number, pages: string[]}} job
 */
export async function audit(launcher, axe, { chromium, tabs, pages }) {
  const { host } = new URL(pages[0]);
  // Chromium itself aborts every other request: Playwright's routes would cost it the HTTP cache.
  const args = ["--no-proxy-server", `--host-resolver-rules=MAP ${host} ${host}, MAP * ~NOTFOUND`];
  const browser = await launcher.launch({ executablePath: chromium, args });
  const context = await browser.newContext();
  await context.addInitScript({ path: axe });
  const queue = pages.values();
  const work = async () => {
    const tab = await context.newPage();
    for (const url of queue) {
      try {
        await tab.goto(url);
        const violations = await tab.evaluate(`axe.run({ resultTypes: ["violations"] }).then(found => found.violations.length)`);
        console.log("audited", url, violations);
      } catch (error) {
        console.log("failed", url, String(error));
      }
    }
  };
  await Promise.all(Array.from({ length: tabs }, work));
  await browser.close();
}
