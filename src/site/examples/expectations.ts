export { ABSENT, PRESENT } from './example-source.ts';
