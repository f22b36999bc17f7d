import { useSignal, type Signal } from '@preact/signals';
import type { ComponentType, JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { usePlayground } from '../../../context.ts';
import { Later } from '../../../parts/Later.tsx';
import { SiteLink } from '../../../parts/Name.tsx';
import './invitation.css';
import { MissionsButton } from './MissionsButton.tsx';
import type { Offer } from './offer.ts';

/** What the invitation shares with the panel, which loads after it. */
export interface Invited {
  /** The panel fills it in. */
  readonly offer: Signal<Offer | undefined>;
  /** Set by a press, until the panel has acted on it. */
  readonly isAccepted: Signal<boolean>;
}

/** The top of Harborview's screen: the invitation to the next mission or, in its place, the missions. */
export function MissionBanner(): JSX.Element {
  const invited: Invited = { offer: useSignal<Offer | undefined>(undefined), isAccepted: useSignal(false) };
  const showsPanel = usePlayground().view.panel('missions').value && invited.offer.value !== undefined;
  // The focus would be lost with the part that goes, so where it is must be read before that part has gone.
  const hadFocus = globalThis.document?.activeElement?.closest('.pg-banner');
  useLayoutEffect(() => {
    if (hadFocus) document.querySelector<HTMLElement>(showsPanel ? '#ms-title' : '.ms-toggle')?.focus();
  }, [showsPanel]);
  const load = async (): Promise<ComponentType> => {
    const { MissionPanel } = await import('./MissionPanel.tsx');
    return () => <MissionPanel {...invited} />;
  };
  return (
    <>
      {!showsPanel && <Invitation {...invited} />}
      <Later load={load} />
    </>
  );
}

/** It is drawn at build time, as for a newcomer. Its height is fixed, so other words move nothing. */
function Invitation({ offer: { value: offer }, isAccepted }: Invited): JSX.Element {
  const next = offer?.next;
  const isFinished = offer !== undefined && !next;
  return (
    <section class="ms-invitation" aria-label="Guided tour">
      <p>
        <Standing offer={offer} />
      </p>
      {!isFinished && (
        <button
          type="button"
          class="button small ms-start"
          aria-label={`${next?.isUnderWay ? 'Resume' : 'Start'} mission ${next?.number ?? 1}`}
          aria-busy={isAccepted.value}
          onClick={() => (isAccepted.value = true)}
        >
          {next?.isUnderWay ? 'Resume' : 'Start'} <span class="ms-number">mission {next?.number ?? 1}</span>
        </button>
      )}
      <MissionsButton />
    </section>
  );
}

function Standing({ offer }: { offer: Offer | undefined }): JSX.Element {
  if (offer && !offer.next) {
    return (
      <>
        <b>All {offer.total} missions done.</b> <SiteLink to="/build/">Connect an agent of your own</SiteLink>
      </>
    );
  }
  if (offer?.next?.isUnderWay) {
    return (
      <>
        <b>Under way:</b> {offer.next.mission.title}
      </>
    );
  }
  if (offer?.next && offer.done > 0) {
    return (
      <>
        <b>
          {offer.done} of {offer.total} done.
        </b>{' '}
        Next: {offer.next.mission.title}
      </>
    );
  }
  return (
    <>
      <b>New here?</b> <span class="ms-roomy">Learn to check, plan, run and trace a program in</span>
      <span class="ms-tight">Try</span> seven short missions.
    </>
  );
}
