import * as monaco from 'monaco-editor';

self.MonacoEnvironment = {
  getWorker: (_id, label) => new Worker(label === 'json' ? 'json.worker.js' : 'editor.worker.js', { type: 'module' }),
};

// So that the same keystroke draws a marker here as in the playground.
const schema = { properties: { steps: { items: { properties: { device: { not: { const: 'light.lobbyx' } } } } } } };
monaco.json.jsonDefaults.setDiagnosticsOptions({
  validate: true,
  schemas: [{ uri: 'flow', fileMatch: ['*'], schema }],
});

const host = document.body.appendChild(document.createElement('div'));
host.style.height = '95vh';
monaco.editor.create(host, { language: 'json', value: decodeURIComponent(location.hash.slice(1)) || '{"steps": []}' });
host.dataset.editor = 'monaco';
