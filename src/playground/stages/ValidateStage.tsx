import type { JSX } from 'preact';
import { fixesFor } from '../../text/program.ts';
import { positionAt, type Marker } from '../../text/text.ts';
import { isRequestError } from '../../protocol/results.ts';
import { usePlayground, useSession } from '../context.ts';
import { DiagnosticCard, RequestErrorCard } from './Diagnostics.tsx';
import { Stage } from './Stage.tsx';
import { validateVerdict } from './verdicts.ts';

const MOST_SHOWN = 100;

/** The diagnostics of the text in the editor. Each leads to its place, and offers its repairs. */
export function ValidateStage(): JSX.Element {
  const { workspace } = usePlayground();
  const session = useSession();
  const { validation, runner, language, showsEditedProgram } = session;
  const check = validation.latest.value;
  const { response, failure, markers, text } = check;
  const verdict = validateVerdict(check, session);
  const error = response && isRequestError(response) ? response : undefined;
  return (
    <Stage
      id="validate"
      verdict={verdict}
      json={{ value: response, label: `The answer of ${language.value?.loop.validate}` }}
      filled={markers.length > 0 || error !== undefined || failure !== undefined}
      yields={showsEditedProgram.value && verdict.tone === 'warn'}
      occasion={`${workspace.opens.value} ${runner.blocked.value}`}
    >
      {failure !== undefined && <DiagnosticCard severity="error" message={failure.message} />}
      {error && <RequestErrorCard {...error} />}
      {markers.slice(0, MOST_SHOWN).map((marker) => (
        <Located marker={marker} text={text} />
      ))}
      {markers.length > MOST_SHOWN && <p class="pg-aside">And {markers.length - MOST_SHOWN} more after these.</p>}
    </Stage>
  );
}

function Located({ marker, text }: { marker: Marker; text: string }): JSX.Element {
  const { view } = usePlayground();
  const { support, catalog, server } = useSession();
  const { line, column } = positionAt(text, marker.range.start);
  const fixes = server.isWatched ? [] : fixesFor(text, marker, support, catalog.value);
  return (
    <DiagnosticCard
      severity={marker.severity}
      code={marker.path === undefined ? undefined : marker.code}
      message={marker.message}
      hint={marker.hint}
      place={
        server.isWatched ? (
          <span class="pg-place">
            line {line}, column {column}
          </span>
        ) : (
          <button
            type="button"
            class="pg-link pg-place"
            onClick={() => view.withEditor((editor) => editor.select(marker.range))}
          >
            line {line}, column {column}
          </button>
        )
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
    </DiagnosticCard>
  );
}
