/** Writes each file that is made from another. With --check, fails if one is out of date. */
import './generate-wire-types.ts';
import './generate-rules.ts';
