export type * from '../protocol/wire.ts';
export type * from './language.ts';
export { DEFAULT_LIMITS, formatBytes, OMITTED_OUTPUT, SUMMARY_OUTPUT_LENGTH, type Limits } from './limits.ts';
