// The facts of `buildingflow/1` as plain data. The validator, the guides, the reference pages and the editor all
// derive from these tables, and nothing here holds any state of a building.
export * from './bounds.ts';
export * from './codes.ts';
export * from './document.ts';
export * from './foreign.ts';
export * from './operators.ts';
export * from './paths.ts';
export * from './risk.ts';
export * from './steps.ts';
export * from './time.ts';
export * from './wire.ts';
