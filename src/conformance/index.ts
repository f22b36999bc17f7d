export { formatBaseline, readBaseline, withBaseline } from './baseline.ts';
export {
  assertBinding,
  type Binding,
  type Programs,
  type Promoted,
  type Sample,
  type Tools,
  type Trait,
} from './binding.ts';
export { builtInTargets } from './bindings/built-in.ts';
export { BINDINGS } from './bindings/named.ts';
export { missingCases, reservedWithoutVector, type Case, type ClosedSets } from './vectors/completeness.ts';
export { runVectors, type HarnessOptions, type Targets } from './harness.ts';
export { bindingFromJson } from './json-binding.ts';
export type { AssertionResult, RecordedExchange, Report, Summary, Trial, VectorResult, Verdict } from './report.ts';
export {
  hasFailed,
  newFailures,
  outcomeOf,
  type CitedExchange,
  type RuleResult,
  type RuleStatus,
  type Statement,
  type TestedServer,
  type Trouble,
} from './report.ts';
export { readReport } from './report-file.ts';
export { formatJson } from './reporters/json.ts';
export { formatJunit } from './reporters/junit.ts';
export { formatMarkdown } from './reporters/markdown.ts';
export { formatResult, formatSummary } from './reporters/text.ts';
export { audit } from './statement.ts';
export { UnreachableError } from './survey.ts';
export { definitionTarget, endpointTarget } from './targets.ts';
export type { DefinitionOptions, EndpointOptions, HostTarget, ServerTarget } from './targets.ts';
export { expectationsOf, statementsOf, vectorById, VECTORS, type Operation, type Vector } from './vectors/vector.ts';
export { readWireFile, type WireFile } from './wire-file.ts';
export { demonstrate } from './faults/demonstrate.ts';
