import type { Root, RootContent } from 'mdast';
import { visit } from 'unist-util-visit';
import { readDeployment } from '../build/deployment.ts';
import { parseMarkdown } from '../markdown/tree.ts';
import { installLine, TARBALL } from './browser/line.ts';

const NO_TARBALL =
  'This copy of the site has no package to download. If the `pilotage` command is serving this page, the package is already installed. Otherwise, use the published site, or [install from the source code](#install-from-the-source-code).';

/** Writes `::install` as plain Markdown: the line that installs the package from SITE_URL and BASE_PATH. */
export function installAsMarkdown(language = 'sh'): string {
  const { site, base } = readDeployment(process.env);
  return `\`\`\`${language}\n${installLine(site + base + TARBALL)}\n\`\`\``;
}

function box(markdown: string, className: string, hidden: boolean): RootContent {
  const children = parseMarkdown(markdown).children.filter((node) => node.type === 'code' || node.type === 'paragraph');
  return { type: 'blockquote', data: { hName: 'div', hProperties: { className: [className], hidden } }, children };
}

/** Draws each `::install`, with the hidden note that replaces the line on a site that has no tarball. */
export function remarkInstall(): (tree: Root) => void {
  return (tree) => {
    visit(tree, 'leafDirective', ({ name }, index, parent) => {
      if (name !== 'install' || !parent || index === undefined) return;
      // The browser rewrites the line, so it is not highlighted.
      const line = box(installAsMarkdown('text'), 'install', false);
      parent.children.splice(index, 1, line, box(NO_TARBALL, 'no-install', true));
    });
  };
}
