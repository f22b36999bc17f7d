import { fromHtml } from 'hast-util-from-html';
import { createHash } from 'node:crypto';
import { visit } from 'unist-util-visit';

const URL_PROPERTIES = ['href', 'src', 'component-url', 'renderer-url'];
const ID_REFERENCES = ['ariaDescribedBy', 'ariaLabelledBy', 'htmlFor'];
const CONNECTING = /\/(playground|vectors)\/$/;
const SEEDS = ['', 'llms.txt', 'llms-full.txt', 'requirements.json', 'robots.txt', '404.html'];

function readHtml(url, html, complain) {
  const [ids, links, references] = [new Set(), [], []];
  let policy = '';
  // Inline styles are two thirds of a page, and slow to parse.
  visit(fromHtml(html.replace(/<style>[^<]*<\/style>/g, '')), 'element', ({ tagName, properties, children }) => {
    const { id, httpEquiv, property, content } = properties;
    if (ids.has(id)) complain(`the id "${id}" is repeated`);
    if (id) ids.add(id);
    links.push(...URL_PROPERTIES.flatMap((name) => properties[name] ?? []));
    references.push(...ID_REFERENCES.flatMap((name) => properties[name] ?? []));
    if (tagName === 'script' && !properties.src && !/json/.test(properties.type)) {
      const hash = createHash('sha256').update(children[0].value).digest('base64');
      if (!policy.includes(hash)) complain(`an inline script is not allowed: ${children[0].value.slice(0, 60)}`);
    }
    if (tagName !== 'meta') return;
    if (property === 'og:image' || property === 'og:url') links.push(content);
    if (httpEquiv?.[0] === 'refresh') links.push(content.split('url=')[1]);
    if (httpEquiv?.[0] === 'Content-Security-Policy') policy = content;
  });
  for (const id of references) if (!ids.has(id)) complain(`nothing has the id "${id}"`);
  if (CONNECTING.test(url)) policy = policy.replace("connect-src 'self' http: https:", '');
  if (!policy.includes("default-src 'self'") || /'unsafe-eval'|https?:/.test(policy))
    complain('its policy is too weak');
  return { ids, links };
}

/**
 * Follows every link and asset from the site's root, and lists what is broken.
 * `root` is where the site is served; `published` is the origin that the build wrote into its whole URLs.
 */
export async function crawl(root, published) {
  const { origin } = new URL(root);
  const problems = [];
  const anchors = [];
  const idsOf = new Map();
  const queue = new Map(SEEDS.map((seed) => [root + seed, 'the crawl']));

  for (const [url, referrer] of queue) {
    const response = await fetch(url, { redirect: 'manual', headers: { 'accept-encoding': 'identity' } });
    const body = await response.text();
    const type = response.headers.get('content-type') ?? '';
    const complain = (what) => problems.push(`${url}: ${what}`);
    let links = [];
    if (!response.ok && !url.endsWith('404.html')) {
      complain(`${response.status}, linked from ${referrer}`);
    } else if (type.includes('html')) {
      const page = readHtml(url, body, complain);
      idsOf.set(url, page.ids);
      links = page.links;
    } else if (type.includes('css')) {
      links = Array.from(body.matchAll(/url\(["']?(\/[^"')]+)/g), ([, link]) => link);
    } else if (/plain|markdown|json|xml/.test(type)) {
      links = Array.from(body.matchAll(/https?:\/\/[\w.:/#=-]*[\w/]/g), ([link]) => link);
    }

    for (const link of links) {
      const target = new URL(link.replace(published, origin), url);
      if (!/^(https?|data|mailto):$/.test(target.protocol)) complain(`${link} has an unknown scheme`);
      if (target.origin !== origin) continue;
      const page = origin + target.pathname;
      if (!page.startsWith(root)) complain(`${link} leaves the base path`);
      else if (!queue.has(page)) queue.set(page, url);
      // The playground's fragments are programs, not anchors.
      if (target.hash && !target.hash.includes('='))
        anchors.push({ url, page, id: decodeURIComponent(target.hash.slice(1)) });
    }
  }
  for (const { url, page, id } of anchors) {
    if (idsOf.get(page)?.has(id) === false) problems.push(`${url}: ${page} has no anchor "${id}"`);
  }
  return { problems: [...new Set(problems)], pages: [...idsOf.keys()] };
}
