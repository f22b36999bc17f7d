export { summarize as verdictOf, type Summary as Verdict } from './summary.ts';
