import { withFault } from '../../src/conformance/faults/apply.ts';

/** Gives a target whose callers all meet some changes. */
export function faulty(target, ...changes) {
  const wrap = withFault({ changes });
  const other = target.connectAsOther && { connectAsOther: () => wrap(target.connectAsOther()) };
  return { ...target, connect: () => wrap(target.connect()), ...other };
}
