import { h } from 'preact';
import { render } from 'preact-render-to-string';
import { expect, test } from 'vitest';
import { starterArguments } from '../../../src/playground/drawer/ConsoleSheet.tsx';
import { Markdown } from '../../../src/playground/drawer/Markdown.tsx';
import { rigAt } from '../rig.ts';

const html = (text) => render(h(Markdown, { text })).replace(/^<div class="pg-prose">|<\/div>$/g, '');

test('a guide’s tags, links and images stay text', () => {
  const drawn = html('<script>x()</script>\n\nSee <b onclick="x()">this</b>, [that](javascript:x()) and ![a](/a.png).');
  expect(drawn.match(/<\w+/g)).toEqual(['<p']);
  expect(drawn).toContain('[that](javascript:x()) and ![a](/a.png)');
});

test('its Markdown is drawn, with each character escaped once', () => {
  expect(html('## A & B\n\n- **`a<b && "c"`** \\* d > e')).toBe(
    '<h4>A &amp; B</h4><ul><li><strong><code>a&lt;b &amp;&amp; &quot;c&quot;</code></strong> * d > e</li></ul>',
  );
  expect(html('| a |\n|---|\n| `1` |')).toContain('<td><code>1</code></td>');
});

test.each([
  ['', 9],
  ['#server=logbook', 6],
])('the console’s first arguments for each tool get a result: %s', async (fragment, tools) => {
  const pg = await rigAt(fragment);
  await pg.run();
  const host = await pg.session.value.host();
  expect(host.tools).toHaveLength(tools);
  for (const { name } of host.tools) {
    expect(await pg.runner.call(name, starterArguments(name, pg.session.value, host)), name).toMatchObject({
      type: 'result',
    });
  }
});
