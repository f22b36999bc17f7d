// Connects to the reader's server, offers the checks that can run on it, and runs them.
import type { Binding } from '../../../conformance/binding.ts';
import { BINDINGS } from '../../../conformance/bindings/named.ts';
import { runVectors } from '../../../conformance/harness.ts';
import type { Report } from '../../../conformance/report.ts';
import { misfitOf, UnreachableError } from '../../../conformance/survey.ts';
import { endpointTarget } from '../../../conformance/targets.ts';
import { ENDPOINT_LIMITS } from '../../../mcp/client/endpoint-limits.ts';
import { bareToken, connectEndpoint, type ConnectedEndpoint } from '../../../mcp/client/endpoint.ts';
import { completeAddress, shortAddress } from '../../../playground/remote/address.ts';
import type { Advice } from '../../../playground/remote/advice.ts';
import { explainFailure } from '../../../playground/remote/explain.ts';
import { messageOf } from '../../../protocol/wording.ts';
import { make } from '../../layout/browser/make.ts';
import { actions, button, chip, link, paragraph, ruleLink, snippet, words, type Content } from './parts.ts';
import { showReport } from './reports.ts';
import type { Panel } from './your-server.ts';

const HIDDEN_ANSWERS =
  'Some requests got no answer that this page could read. A browser hides every answer that has no CORS headers, including errors. To rule that out, test through `pilotage inspect` or with `pilotage conformance`.';

/** A server that the reader has connected to. The token is kept nowhere else. */
interface LiveServer {
  readonly address: string;
  readonly token: string;
  /** Says whose server it is. It stays in view through the warning and the run. */
  readonly heading: readonly Content[];
  /** A built-in binding that fits it. */
  readonly binding?: Binding;
  /** Aborts when the reader has turned to another server. */
  readonly left: AbortSignal;
}

let current: AbortController | undefined;

/** Connects to the address in the form. Editing the form ends that, so what it shows is always what is live. */
export async function connect(panel: Panel): Promise<void> {
  current?.abort();
  const attempt = (current = new AbortController());
  const { signal } = attempt;
  const [address, token] = [completeAddress(panel.address.value), bareToken(panel.token.value)];
  panel.address.value = address;
  for (const field of [panel.address, panel.token]) field.addEventListener('input', () => attempt.abort(), { signal });
  signal.addEventListener('abort', () => show(panel, ''));

  await greet(panel, { address, token, left: signal });
}

/** Shows the server as it is now: the checks that can run on it, with a status, or else why there are none. */
async function greet(panel: Panel, server: Pick<LiveServer, 'address' | 'token' | 'left'>, status = ''): Promise<void> {
  const { address, token, left: signal } = server;
  show(panel, `Connecting to ${shortAddress(address)}…`);
  const result = await connectEndpoint(address, { token, signal });
  if (result.type === 'connected') {
    // Each check opens a Session of its own, and a server may allow only a few.
    await result.connection.close();
    if (!signal.aborted) offer(panel, { address, token, left: signal, ...describe(result, address) }, status);
    return;
  }
  const advice = await explainFailure(result.failure, address, token !== '');
  if (signal.aborted) return;
  if (result.failure.reason !== 'invalid-manifest') return show(panel, advice.title, adviceView(advice));
  // No Client could use this server, but the checks can tell its author more.
  const heading = [headline(chip('Invalid manifest', 'error'), address), adviceView(advice)];
  offer(panel, { address, token, left: signal, heading }, status);
}

/** Replaces what the panel shows. If that takes away the focus, the first of the new buttons gets it. */
function show(panel: Panel, status: string, ...content: Content[]): void {
  const hadFocus = panel.connection.contains(document.activeElement);
  panel.say(...words(status));
  panel.connection.replaceChildren(...content);
  if (hadFocus) panel.connection.querySelector<HTMLElement>('.actions > button')?.focus({ preventScroll: true });
}

function headline(state: Content, address: string, ...more: Content[]): HTMLElement {
  return make('p', { className: 'headline' }, state, make('b', {}, shortAddress(address)), ...more);
}

function describe(connected: ConnectedEndpoint, address: string): Pick<LiveServer, 'heading' | 'binding'> {
  const { server, revision, connection } = connected;
  const { manifest, tools = [] } = connection.discovered ?? {};
  const name = [server.title ?? server.name, server.version].filter(Boolean).join(' ');
  const facts = [name, manifest?.languages.map((language) => language.name).join(', '), `MCP ${revision}`];
  return {
    heading: [
      headline(chip('Connected', 'ok'), address, make('span', {}, ...words(facts.filter(Boolean).join(' · ')))),
    ],
    binding: manifest && Object.values(BINDINGS).find((binding) => misfitOf(binding, manifest, tools) === undefined),
  };
}

function adviceView({ cause, repair, said, breaches = [], snippets = [], more }: Advice): HTMLElement {
  const view = make(
    'div',
    { className: 'advice' },
    paragraph(repair),
    ...(said ? [make('blockquote', {}, said)] : []),
    ...breaches.map(({ rule, message }) => make('p', {}, ruleLink(rule), ': ', message)),
    ...snippets.flatMap(({ label, text }) => [paragraph(`${label}:`, 'aside'), snippet(text)]),
    ...(more ? [make('p', {}, link(more.path, more.label))] : []),
  );
  view.dataset.cause = cause;
  return view;
}

function offer(panel: Panel, server: LiveServer, status = ''): void {
  const { heading, binding } = server;
  const scope = 'Without programs, the checks cover discovery, guides, the catalog, validation and errors.';
  const rest = binding
    ? paragraph(
        `${scope} The built-in binding \`${binding.name}\` fits this server, and has programs for the other checks.`,
        'aside',
      )
    : make(
        'p',
        { className: 'aside' },
        `${scope} For the rest, `,
        link('/build/test-a-server/#write-a-binding', 'write a binding'),
        ', run the command with ',
        ...words('`--reporter json`, and open its report here.'),
      );
  const choices = actions(
    button('Check without programs', () => run(panel, server), 'primary'),
    ...(binding ? [button('Check everything…', () => warn(panel, server, binding))] : []),
  );
  show(panel, status, ...heading, choices, rest);
}

function warn(panel: Panel, server: LiveServer, binding: Binding): void {
  const cancel = button('Cancel', () => offer(panel, server));
  const warning = make(
    'div',
    { className: 'notice tone-warn', role: 'alert' },
    make('p', {}, make('b', {}, `Programs will really run on ${shortAddress(server.address)}.`)),
    paragraph(
      `The harness runs the programs of the binding \`${binding.name}\` many times. If the server allows it, the harness also promotes and deploys the programs, and edits the catalog. It asks for no further approval, and undoes nothing. Use a test instance.`,
    ),
    actions(
      cancel,
      button('Run the programs', () => run(panel, server, binding), 'primary'),
    ),
  );
  warning.onkeydown = ({ key }) => void (key === 'Escape' && offer(panel, server));
  show(panel, '', ...server.heading, warning);
  cancel.focus();
}

async function run(panel: Panel, server: LiveServer, binding?: Binding): Promise<void> {
  const { address, token, heading, left } = server;
  const stop = new AbortController();
  left.addEventListener('abort', () => stop.abort());
  const progress = make('progress', { ariaLabel: 'Checks done' });
  const counter = make('span', { className: 'aside' });
  const stopButton = button('Stop', () => stop.abort());
  show(panel, 'Checking…', ...heading, actions(stopButton, progress, counter));

  const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};
  let status = '';
  try {
    const report = await runVectors({
      servers: [endpointTarget(address, { binding, headers, replyBytes: ENDPOINT_LIMITS.replyBytes })],
      signal: stop.signal,
      onProgress(done, total) {
        Object.assign(progress, { max: total, value: done });
        counter.replaceChildren(`${done} of ${total}`);
      },
    }).catch((error: unknown) => {
      if (error instanceof UnreachableError && error.report) return error.report;
      throw error;
    });
    const notices = mayHideAnswers(report, address) ? [HIDDEN_ANSWERS] : [];
    // A reader who is typing another address keeps the focus.
    await showReport(panel, { ...report, notices: [...report.notices, ...notices] }, { takesFocus: !left.aborted });
  } catch (error) {
    status = `The checks stopped early: ${messageOf(error)}`;
  }
  if (left.aborted) return;
  // The server may have stopped, or been replaced, since it was connected.
  if (stop.signal.aborted) offer(panel, server, status);
  else await greet(panel, server, status);
}

function mayHideAnswers({ results }: Report, address: string): boolean {
  const exchanges = results.flatMap(({ trials }) => trials).flatMap((trial) => trial.exchanges);
  return new URL(address).origin !== location.origin && exchanges.some(({ response }) => !response);
}
