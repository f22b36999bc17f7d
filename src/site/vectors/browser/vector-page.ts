// The script of the page of one vector.
import { wireRunOne } from './run-one.ts';

document.querySelectorAll<HTMLElement>('#run-one').forEach(wireRunOne);
