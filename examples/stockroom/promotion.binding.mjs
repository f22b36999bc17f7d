import binding from './binding.mjs';

const count = (item) => ({ steps: [{ id: 'a', do: 'count', item }] });

async function promote(server, program) {
  // Where Sessions share the stockroom, an earlier test may have left the lamp withdrawn.
  await server.call('withdraw_item', { id: 'lamp', withdrawn: false });
  const { ref } = await server.call('promote_order', { name: 'Routine', order: program });
  return { ref, program, input: {}, badInput: { amount: 1 } };
}

/** From step 7 on, the harness can promote an order, and take away and bring back the item that it uses. */
export default {
  ...binding,
  lacks: ['branches', 'loops', 'warnings', 'hidden-entries'],
  tools: [...binding.tools, 'promote_order', 'withdraw_item'],
  promote: (server) => promote(server, count('lamp')),
  promoteOther: (server) => promote(server, count('hinge')),
  breakPromotion: (server) => server.call('withdraw_item', { id: 'lamp', withdrawn: true }),
  mendPromotion: (server) => server.call('withdraw_item', { id: 'lamp', withdrawn: false }),
};
