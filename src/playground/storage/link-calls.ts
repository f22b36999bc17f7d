import { count, messageOf } from '../../protocol/wording.ts';
import { Placeholders } from '../../text/placeholders.ts';
import type { Notice } from '../notices.ts';
import type { Playground } from '../playground.ts';
import type { LinkCalls } from './link-work.ts';

/** Offers to make the calls that came before the one that a link shows. A real system is never offered them. */
export function offerOfLink(playground: Playground): Notice | undefined {
  const offer = playground.workspace.linkCalls.value;
  if (!offer?.calls.length || playground.session.value.server.isRemote) return undefined;
  const { calls } = offer;
  const perform = (): void => void makeCalls(playground, offer);

  const tools = [...new Set(calls.map(({ tool }) => tool))].join(', ');
  return {
    message: `${count(calls.length, 'call')} came before this one: ${tools}. Nothing has been sent.`,
    actions: [{ label: calls.length === 1 ? 'Make that call' : 'Make those calls', perform }],
    isCalm: true,
  };
}

/** Puts a link's call in the console, unsent, if no others have to come before it. */
export function showLoneCall(playground: Playground): void {
  const offer = playground.workspace.linkCalls.peek();
  if (offer?.calls.length === 0 && !playground.session.peek().server.isRemote) void makeCalls(playground, offer);
}

/** Makes the calls in a fresh Session, each through the gate, and fills in the tokens and ids that they give. */
async function makeCalls(playground: Playground, { calls, call, token }: LinkCalls): Promise<void> {
  const { workspace, view } = playground;
  if (calls.length > 0 && playground.session.peek().runner.hasActed) {
    playground.renew({ message: 'The calls were made in a fresh Session.' });
  }
  const [{ runner }, opens] = [playground.session.peek(), workspace.opens.peek()];
  const placeholders = new Placeholders();
  try {
    for (const { tool, arguments: args } of calls) {
      const answer = await runner.call(tool, placeholders.fill(args));
      if (opens !== workspace.opens.peek()) return;
      if (answer.type === 'denied') throw new Error(`The call of ${tool} was denied.`);
      if ('value' in answer) placeholders.learn(answer.value);
    }
    if (token) workspace.setOptions({ expected_catalog_version: String(placeholders.fill({ token }).token) });
    if (!call) return;
    view.consoleCall.value = { ...call, arguments: placeholders.fill(call.arguments) };
    view.openDrawer('console');
  } catch (error) {
    workspace.complain(`${messageOf(error)} The rest of the link’s calls were not made.`);
  }
}
