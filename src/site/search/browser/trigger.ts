export { wireSearch } from './dialog.ts';
