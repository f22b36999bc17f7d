// Loaded into a forked command, it answers each message with the bytes that are left after collecting garbage.
process.on('message', () => {
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  process.send(heapUsed + external);
});
process.on('disconnect', () => process.exit());
