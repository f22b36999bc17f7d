export { summarize as verdictOf, type AnswerSummary as Verdict } from './summary.ts';
