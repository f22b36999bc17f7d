import type { JSX } from 'preact';
import { quickFixes } from '../../engines/harborview/editing/fixes.ts';
import { positionAt, type Finding } from '../../text/text.ts';
import { isRequestError } from '../../protocol/results.ts';
import { usePlayground } from '../state/context.ts';
import { FindingCard, RequestErrorCard } from './Findings.tsx';
import { Stage } from './Stage.tsx';
import { validateVerdict } from './verdicts.ts';

const MOST_SHOWN = 100;

/** The diagnostics of the text in the editor. Each leads to its place, and offers its repairs. */
export function ValidateStage(): JSX.Element {
  const { validation, runner, workspace, showsEditedFlow } = usePlayground();
  const check = validation.drawn.value;
  const { response, findings, text } = check;
  const verdict = validateVerdict(check);
  const error = response && isRequestError(response) ? response : undefined;
  return (
    <Stage
      id="validate"
      verdict={verdict}
      json={{ value: response, label: 'The answer of validate_flow' }}
      filled={findings.length > 0 || error !== undefined}
      yields={showsEditedFlow.value && verdict.tone === 'warn'}
      occasion={`${workspace.opens.value} ${runner.blocked.value}`}
    >
      {error && <RequestErrorCard {...error} />}
      {findings.slice(0, MOST_SHOWN).map((finding) => (
        <Located finding={finding} text={text} />
      ))}
      {findings.length > MOST_SHOWN && <p class="pg-aside">And {findings.length - MOST_SHOWN} more after these.</p>}
    </Stage>
  );
}

function Located({ finding, text }: { finding: Finding; text: string }): JSX.Element {
  const { server, view } = usePlayground();
  const { line, column } = positionAt(text, finding.range.start);
  const fixes = quickFixes(text, finding, server.catalog.value);
  return (
    <FindingCard
      severity={finding.severity}
      code={finding.path === undefined ? undefined : finding.code}
      message={finding.message}
      hint={finding.hint}
      place={
        <button
          type="button"
          class="pg-link pg-place"
          onClick={() => view.withEditor((editor) => editor.select(finding.range))}
        >
          line {line}, column {column}
        </button>
      }
    >
      {fixes.length > 0 && (
        <p class="pg-row">
          {fixes.map(({ title, edits }) => (
            <button
              type="button"
              class="button small"
              onClick={() => view.withEditor((editor) => editor.getText() === text && editor.applyEdits(edits))}
            >
              {title}
            </button>
          ))}
        </p>
      )}
    </FindingCard>
  );
}
