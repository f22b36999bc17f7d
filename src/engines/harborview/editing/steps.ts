export { STEP_LISTS } from './shapes.ts';
