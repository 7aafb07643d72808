// Playwright doing a twin run's share of the work: both sides at once in one Chromium, with its trace,
// and after each action a stable screenshot and an ARIA snapshot. It compares nothing.
const { chromium } = require("playwright-core");
const fs = require("node:fs");

const plan = JSON.parse(fs.readFileSync(process.argv[2], "utf8"));

async function act(page, home, words, name) {
  for (const phrase of words.split(/,? then /)) {
    const [first, second] = [...phrase.matchAll(/"([^"]*)"/g)].map((found) => found[1]);
    const last = (locator) => locator.filter({ visible: true }).last();
    if (/^open/i.test(phrase)) await page.goto(new URL(first, home).href);
    else if (/^go back/i.test(phrase)) await page.goBack();
    else if (/^type/i.test(phrase)) {
      const field = page.getByLabel(second).or(page.getByPlaceholder(second));
      await last(field.and(page.locator("input, textarea"))).fill(first);
    } else {
      // A kit's own wrapper often takes the click for the text inside it.
      const target = page.getByText(first, { exact: true }).or(page.getByRole("button", { name: first, exact: true }));
      await last(target).scrollIntoViewIfNeeded(); // which waits until it is still
      await last(target).click({ force: true });
    }
    await look(page, name);
  }
}

// As `toHaveScreenshot` does, it takes pictures until two in a row are the same.
async function look(page, name) {
  let earlier, later = await page.screenshot();
  do [earlier, later] = [later, await page.screenshot()];
  while (!later.equals(earlier));
  fs.writeFileSync(`${name}.png`, later);
  fs.writeFileSync(`${name}.yaml`, await page.locator("body").ariaSnapshot());
}

(async () => {
  const browser = await chromium.launch({ executablePath: plan.browser });
  for (const [title, steps] of Object.entries(plan.cases)) {
    const sides = await Promise.all(plan.sides.map(async ({ name, url, viewport: [width, height] }) => {
      const phone = width < 600;
      const context = await browser.newContext({ viewport: { width, height }, deviceScaleFactor: phone ? 2 : 1, isMobile: phone });
      await context.tracing.start({ screenshots: true, snapshots: true });
      const page = await context.newPage();
      await page.goto(url);
      await look(page, `${title}-${name}-0`);
      return { name, url, context, page };
    }));
    for (const [index, words] of steps.entries()) {
      await Promise.all(sides.map(({ name, url, page }) => act(page, url, words, `${title}-${name}-${index + 1}`)));
    }
    await Promise.all(sides.map(async ({ name, context }) => {
      await context.tracing.stop({ path: `${title}-${name}.zip` });
      await context.close();
    }));
  }
  await browser.close();
})();
