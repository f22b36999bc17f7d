import { drawCourse } from './course.ts';

export const executeStages = drawCourse('The five stages of execute. The first to fail decides the response.', [
  {
    label: 'Nothing has run',
    waypoints: [
      {
        title: 'Well-formedness',
        detail: 'Fails on a bad choice of runnable, an option that cannot be honoured, or a key conflict',
        exit: 'Request error',
        exitDetail: 'there is no Run',
      },
      {
        title: 'Drift',
        detail: 'Fails if the token that was sent is stale',
        exit: '`catalog_drift`',
        exitDetail: 'read the catalog again, then retry',
      },
      {
        title: 'Re-validation or baseline',
        detail: 'Fails if the program is invalid now, or an entry behind its reference has changed',
        exit: '`validation_error` or `promotion_drift`',
        exitDetail: 'repair it, or promote it again',
      },
      {
        title: 'Binding',
        detail: 'Fails if the input or the context does not fit',
        exit: '`validation_error`',
        exitDetail: 'with `input_binding` or `context_binding`',
      },
    ],
  },
  {
    label: 'Effects are possible',
    waypoints: [
      {
        title: 'Execution',
        detail: 'The steps run, within bounds',
        exit: '`success`, or a failure such as `partial`',
        exitDetail: 'with the trace, as far as it got',
      },
    ],
  },
]);
