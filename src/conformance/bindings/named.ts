import { harborviewBinding } from './harborview.ts';
import { logbookBinding } from './logbook.ts';

/** The bindings that `--binding` knows by name. Unlike the built-in targets, they load no engine. */
export const BINDINGS = { harborview: harborviewBinding, logbook: logbookBinding };
