/** The part of Pagefind's browser API that search uses. The module is written by the build, and has no types. */
export interface Pagefind {
  search(
    term: string | null,
    options?: { filters: Record<string, string>; sort?: Record<string, 'asc'> },
  ): Promise<{ results: Hit[] }>;
}

export interface Hit {
  id: string;
  score: number;
  /** Downloads the record. Its excerpt is HTML, in which the record's text is escaped. */
  data(): Promise<{ url: string; excerpt: string; meta: { title: string; kind: string; where?: string } }>;
}

/** Starts the Pagefind that the build wrote into a folder, and fetches the list of the site's words from there. */
export async function loadIndex(folder: string): Promise<[Pagefind, string[]]> {
  const start = async (): Promise<Pagefind> => {
    const { createInstance } = await import(/* @vite-ignore */ `${folder}pagefind.js`);
    return createInstance({
      basePath: folder,
      baseUrl: '/',
      // A worker would be one more download before the first result.
      noWorker: true,
      excerptLength: 26,
      excerptEllipsis: '…',
      ranking: { termSimilarity: 5, pageLength: 0.85, metaWeights: { title: 2, where: 0.4, kind: 0 } },
    });
  };
  return Promise.all([start(), fetch(`${folder}words.json`).then((response) => response.json())]);
}
