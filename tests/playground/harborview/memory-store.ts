/** A Store that keeps its values in memory. */
export function memoryStore() {
  const values = new Map();
  return {
    read: (name) => values.get(name),
    write: (name, value) => void values.set(name, value),
    remove: (name) => values.delete(name),
    names: () => [...values.keys()],
  };
}
