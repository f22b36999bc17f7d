import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useSession } from '../context.ts';
import { announceCheck, announceRun } from './verdicts.ts';

/** A screen reader would otherwise speak on every keystroke. */
const PAUSE_MS = 700;

/** Tells screen readers the verdicts as they change. */
export function Announcer(): JSX.Element {
  const session = useSession();
  const { history, runner } = session;
  const checked = announceCheck(session);
  const [spoken, setSpoken] = useState(checked);
  useEffect(() => {
    const timer = setTimeout(() => setSpoken(checked), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [checked]);
  return (
    <div class="sr-only">
      <p role="status">{spoken}</p>
      <p role="status">{runner.blocked.value ?? announceRun(history.shown.value)}</p>
    </div>
  );
}
