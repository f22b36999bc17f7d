// A browser entry imports this first. Zod otherwise tries `new Function`, which a Content Security Policy reports.
import { config } from 'zod/v4/core';

config({ jitless: true });
