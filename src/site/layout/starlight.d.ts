// Brings in the type of `Astro.locals.starlightRoute`.
import '@astrojs/starlight';
