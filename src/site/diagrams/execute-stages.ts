import { drawCourse } from './course.ts';

export const executeStages = drawCourse('The five stages of execute. The first to fail decides the response.', [
  {
    label: 'Nothing has run',
    waypoints: [
      {
        title: 'Well-formedness',
        detail: 'One runnable, options that can be honoured, no key conflict',
        exit: 'Request error',
        exitDetail: 'there is no Run',
      },
      {
        title: 'Drift',
        detail: 'The token sent is the current one',
        exit: '`catalog_drift`',
        exitDetail: 'read the catalog again, then retry',
      },
      {
        title: 'Re-validation or baseline',
        detail: 'The program is valid now, or the entries behind its reference are unchanged',
        exit: '`validation_error` or `promotion_drift`',
        exitDetail: 'repair it, or promote it again',
      },
      {
        title: 'Binding',
        detail: 'The input and the context fit',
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
