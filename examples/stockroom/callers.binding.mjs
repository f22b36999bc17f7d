import binding from './promotion.binding.mjs';

const count = (item) => ({ program: { steps: [{ id: 'a', do: 'count', item }] } });

/** In step 8 the harness calls as the clerk, and has the manager as a second caller who sees one item more. */
export default {
  ...binding,
  lacks: ['branches', 'loops', 'warnings'],
  otherCaller: { Authorization: 'Bearer manager-token' },
  hidden: { id: 'drill', uses: count('drill'), nearMiss: count('dril') },
  changeHidden: (server) => server.call('rename_item', { id: 'drill', name: `Drill ${Date.now()}` }),
};
