import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useSession } from '../context.ts';
import { SiteLink } from '../parts/Name.tsx';
import { clip, type Relay } from './advice.ts';
import { Copyable } from './AdviceCard.tsx';
import { relayOfPage } from './explain.ts';

/** Says how this page reaches a server: by itself, or through the `pilotage inspect` that serves it. */
export function HowToConnect(): JSX.Element {
  const { endpoint } = useSession().opened.value.work;
  const isBesidePage = endpoint?.startsWith(`${location.origin}/`) === true;
  const [relay, setRelay] = useState<Relay | 'none' | undefined>(isBesidePage ? undefined : 'none');
  useEffect(() => {
    if (isBesidePage) void relayOfPage().then((found) => setRelay(found ?? 'none'));
  }, [isBesidePage]);
  return (
    <>
      <h2 id="rm-title">Your server</h2>
      {relay === 'none' ? <Directly /> : relay && <ThroughRelay {...relay} />}
      <p class="pg-aside">
        A token stays in this tab’s memory. More in <SiteLink to="/build/inspect-a-server/">Inspect a server</SiteLink>.
        No server yet? <SiteLink to="/build/write-a-server/">Write one</SiteLink>.
      </p>
    </>
  );
}

function ThroughRelay({ address, to }: Relay): JSX.Element {
  return (
    <>
      <p>
        <code>pilotage inspect</code> serves this page, and relays its requests to{' '}
        <code translate={false}>{clip(to)}</code>. Press Connect. The guides, the catalog, the plan, the gate and the
        trace then come from that server, and programs really run there.
      </p>
      <Copyable label="The address of the relay" text={address} />
      <p>To try another server, stop the command and start it again with that server.</p>
    </>
  );
}

function Directly(): JSX.Element {
  return (
    <>
      <p>
        Enter the address of your server’s MCP endpoint, and press Connect. The guides, the catalog, the plan, the gate
        and the trace then come from that server, and programs really run there.
      </p>
      <p>This page calls the server itself, so the server must allow the page’s origin.</p>
      <Copyable label="With pilotage serve" text={`--allow-origin ${location.origin}`} />
      <Copyable label="With serveHttp" text={`allowedOrigins: ['${location.origin}']`} />
      <p>
        Or let <code>pilotage inspect</code> relay the requests. It needs no CORS, and also reaches servers on stdio.
      </p>
      <Copyable label="For a URL" text="pilotage inspect http://localhost:3000/mcp" />
      <Copyable label="For a command" text="pilotage inspect -- node server.js" />
    </>
  );
}
