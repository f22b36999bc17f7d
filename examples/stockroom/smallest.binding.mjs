const take = (id, item, amount) => ({ id, do: 'take', item, amount });

/** What the harness needs to test step 1: sample orders, and what the Language does not have. */
export default {
  name: 'stockroom',
  language: 'stock/1',
  lacks: ['branches', 'loops', 'promotion', 'warnings', 'hidden-entries', 'bound-names', 'effects'],
  programs: {
    valid: {
      program: { steps: [take('a', 'bolt', 4), { id: 'b', do: 'count', item: 'hinge' }] },
      steps: [
        { id: 'a', calls: 'bolt' },
        { id: 'b', calls: 'hinge' },
      ],
    },
    invalid: { program: { steps: [take('a', 'bolt', 4), take('b', 'hinge', 'some')] } },
    withStepId: (id) => ({ program: { steps: [take(id, 'bolt', 1)] }, at: '/steps/0' }),
    unclassifiable: 'native',
    pathological: { program: { steps: Array.from({ length: 51 }, (_, index) => take(`s${index}`, 'bolt', 1)) } },
  },
};
