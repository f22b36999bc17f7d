import smallest from './smallest.binding.mjs';

const take = (id, item, amount) => ({ id, do: 'take', item, amount });

/** From step 2 on there is live state, so the binding gains hooks to read and change it. */
export default {
  ...smallest,
  lacks: ['branches', 'loops', 'promotion', 'warnings', 'hidden-entries'],
  tools: ['stock_levels', 'rename_item'],
  programs: {
    ...smallest.programs,
    unknownName: { program: { steps: [take('a', 'blot', 4)] } },
    secondStepFails: { program: { steps: [take('a', 'bolt', 4), take('b', 'hinge', 999)] }, steps: ['a', 'b'] },
  },
  state: (server) => server.call('stock_levels', {}),
  changeEntry: (server) => server.call('rename_item', { id: 'hinge', name: `Hinge ${Date.now()}` }),
};
