import type { Change, LogFault } from './fault.ts';

export const SCRIPTED = 'The Server here is scripted: its answers were written for this check.';

/** Says what the harness did to the messages of a correct party to show a fault. Undefined if it touched none. */
export function stagingOf({
  changes,
  slip,
  goesOn,
}: Pick<LogFault, 'changes' | 'slip' | 'goesOn'>): string | undefined {
  const has = (member: keyof Change): boolean => changes.some((change) => change[member] !== undefined);
  const deeds = [
    has('answers') && 'edited the answer of a correct Server',
    has('hears') &&
      'edited the request on its way to a correct Server. The request is shown as it was before that edit',
    has('repeats') && 'put an earlier answer in place of the true one',
    (has('alsoCalls') || has('actsFirst')) && 'made a further call, which is not shown',
    slip && (slip.sends === 'nothing' ? 'left out a request of the Client' : 'edited the request of the Client'),
    goesOn && 'added a request of the Client',
  ].filter((deed) => typeof deed === 'string');
  return deeds.length > 0 ? `To show this, the harness ${deeds.join('. It also ')}.` : undefined;
}
