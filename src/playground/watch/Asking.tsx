import type { JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import type { PageQuestion } from '../../gate/calls.ts';
import { runOptionsOf } from '../../text/share-link.ts';
import { PlaygroundContext, usePlayground } from '../context.ts';
import { GateDialog } from '../stages/GateDialog.tsx';
import type { Feed } from './feed.ts';
import { answerGate } from './live.ts';
import { standInFor } from './stand-in.ts';

const TOO_LATE = 'Your answer came after the question had ended, so it did not allow anything to run.';

/** Puts one question of the gate to the person at the page. The tab's title calls them if they are looking elsewhere. */
export function Asking({
  gateKey,
  feed,
  question,
}: {
  gateKey: string;
  feed: Feed;
  question: PageQuestion;
}): JSX.Element {
  const real = usePlayground();
  const { playground } = useMemo(() => {
    const [status = { server: '' }, calls] = [feed.status.peek(), feed.calls.peek()];
    const index = calls.findIndex(({ number }) => number === question.call);
    const standIn = standInFor(real, status, calls, index);
    const args = calls[index]?.arguments ?? {};
    const intent = { context: args.context, options: runOptionsOf(args) };
    let isAnswered = false;
    const answer = async (approved: boolean): Promise<void> => {
      if (isAnswered) return;
      isAnswered = true;
      if (await answerGate(gateKey, question.id, approved)) return;
      isAnswered = false;
      real.notices.show(TOO_LATE);
    };
    standIn.playground.session.peek().runner.question.value = { ...question, intent, answer };
    return standIn;
  }, []);
  useLayoutEffect(() => {
    const { title } = document;
    document.title = `Approve this Run? · ${title}`;
    return () => void (document.title = title);
  }, []);
  return (
    <PlaygroundContext.Provider value={playground}>
      <GateDialog />
    </PlaygroundContext.Provider>
  );
}
