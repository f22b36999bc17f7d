export * from './check/diagnostics.ts';
