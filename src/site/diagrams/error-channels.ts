import { drawCourse } from './course.ts';

export const errorChannels = drawCourse(
  'The four error channels, with their form in MCP. What is wrong with a program or a Run always comes back as a result.',
  [
    {
      label: 'The call fails',
      waypoints: [
        {
          title: 'The message',
          detail: 'It is malformed, or cannot be routed',
          exit: 'Carrier error',
          exitDetail: 'a JSON-RPC `error`',
        },
        {
          title: 'The request',
          detail: 'It is well formed, but cannot be served',
          exit: 'Request error',
          exitDetail: '`isError: true`, with a `kind`',
        },
      ],
    },
    {
      label: 'The call succeeds',
      waypoints: [
        {
          title: 'The program',
          detail: 'It has a fault, or its input or context has',
          exit: 'Diagnostics',
          exitDetail: '`valid: false` or `validation_error`',
        },
        {
          title: 'The Run',
          detail: 'It is refused, or does not finish',
          exit: 'Outcome',
          exitDetail: '`ok: false`, with a `status`',
        },
      ],
    },
  ],
);
