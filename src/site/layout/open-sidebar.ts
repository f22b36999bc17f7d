import { defineRouteMiddleware } from '@astrojs/starlight/route-data';

/** Opens the sidebar's group for a page that it does not list, such as a requirement's, by the listed page above it. */
export const onRequest = defineRouteMiddleware(({ locals, url }) => {
  for (const group of locals.starlightRoute.sidebar) {
    if (group.type !== 'group') continue;
    if (group.entries.some((entry) => entry.type === 'link' && url.pathname.startsWith(entry.href)))
      group.collapsed = false;
  }
});
