import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const SOURCE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

const WCAG_22_AA = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

async function scan(page, within, options) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(SOURCE);
  return page.evaluate(
    async ([include, options]) => {
      const { violations } = await window.axe.run({ include }, { ...options, resultTypes: ['violations'] });
      return violations.map(({ id, nodes }) => `${id} (${nodes.length}): ${nodes[0].html} ${nodes[0].failureSummary}`);
    },
    [within.length > 0 ? within : ['html'], options],
  );
}

/** Lists the breaches of WCAG 2.2 AA that axe finds within some selectors, or else on the whole page. */
export const wcagViolations = (page, ...within) => scan(page, within, { runOnly: WCAG_22_AA });

/** The same by axe's default rules, which have its best practices too. */
export const axeViolations = (page, ...within) => scan(page, within, {});
