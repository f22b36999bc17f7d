import type { ByRule } from '../../conformance/rules/method.ts';

/** Why each checked rule matters: its terms in plain words, one concrete case, and what goes wrong without it. */
export const REASONS: ByRule<string> = {
  'ignore-unknown-members':
    'A member is a named field in a JSON object, and later minor versions of Pilotage can add new ones. Suppose a Server upgrades and adds a field to its manifest. A Host that rejected the field would lose a Server that worked yesterday, so neither side could safely upgrade before the other.',
  'unknown-value-no-failure':
    'A closed set is a list of allowed values fixed in advance, but a later minor version can extend it. A newer Server might report a new sort of change for one catalog entry. If the Client gave up over that word, its user would lose all the features that both sides still understand.',
  'unknown-value-fallback':
    'A fallback is the cautious meaning given to a value that the Client has never met. If a Run fails with an unfamiliar status, for example, the Client assumes that some steps may have taken effect. A Client that guessed that nothing had happened might retry, and send the user’s message twice.',
  'absent-equals-empty':
    'Senders are free to write an empty optional list or to leave it out, so the choice carries no meaning. A catalog entry with `tags: []` says exactly what one without `tags` says. A Client that told them apart would give its user different behaviour on two Servers that had said the same thing.',
  'engine-set-closed':
    'The Engine, the software that checks and runs programs, picks its own words for such things as how a Run ended. A Client learns those words once for a Language version. If a new status such as `paused` appeared without a new version, the Client could not tell what it meant or whether anything had been changed.',
  'engine-set-enumerated':
    'Each Engine, the software that checks and runs programs, has its own vocabulary: a database has tables and views, while a building has lights and locks. The specification cannot list these words. If a Run ends with a status that the guide omits, the Model has nowhere to learn what happened or whether retrying is safe.',
  'opaque-not-parsed':
    'An opaque value has meaning only for the Server that issued it, which can change its format without notice. A Client might see that `revision` resembles a date and show it as the time of the last edit. When the Server switches to hashes, that Client breaks or shows its user nonsense.',
  'opaque-equality-only':
    'An opaque value is a marker whose content only the Server understands; it could be a hash, which has no order. Two different values of `catalog_version` do not reveal which is newer. A Client that sorts them can keep a stale one, and the Server then refuses its Runs as out of date.',
  'host-duties-not-delegated':
    'The Host is the ordinary code around the Model, and an execute request is the call that really runs a program. A Model can be mistaken, or persuaded by a guide that says no approval is needed. If it had the last word, that sentence could be enough to delete the user’s data.',
  'catalog-for-bound-names':
    'The catalog is the Server’s inventory of things that a program can name today, such as tables or devices. No guide can say that `light.lobby` was installed this morning. Without a catalog, the Model has to guess names, and keeps writing programs that are grammatical but rejected.',
  'language-id-server-scoped':
    'A Language identifier is only a local name, so two unrelated Servers can both choose `workflow/v1`. One might run steps in the order written, while the other orders them by their dependencies. A Client that carries its knowledge across can send a program that is accepted, yet does something that the user never intended.',
  'guide-cache-key':
    'Guides are the documents from which a Model learns a Language, and a cache key decides when a saved copy is reused. Suppose a Server corrects an example and raises the guide’s version. A cache that ignores the version keeps serving the old text, so the Model goes on copying the mistake.',
  'step-id-reserved-characters':
    'A trace, the record of what a Run did, adds `#` to a step’s id to number loop iterations, and `/` to mark steps inside a called program. If an author could name a step `send#2`, it would look like an iteration of `send`. The Model checking the trace could then blame the wrong step.',
  'reject-reserved-characters':
    'Traces, the records of Runs, use `#` for loop iterations and `/` for steps of called programs. A step named `lobby/on` would thus look like step `on` in a program called by `lobby`. A diagnostic, a structured finding from validation, lets the Model rename it; accepting it leaves the Model with a misleading trace.',
  'generated-step-ids':
    'The plan, which previews a program, and the trace, which records its Run, both refer to steps by id. SQL statements have no ids, so the Engine supplies them, always in the same way for the same program. If the second statement got a random id each time, the Client could not match its result to its preview.',
  'generated-step-ids-stable':
    'A Client compares the plan, a preview of a program, with the trace, the record of its Run, by step id. The closed-sets guide documents the Engine’s conventions, such as whether `s1` means the first statement or the second. Without that explanation, a Model told that `s1` failed could rewrite the wrong statement.',
  'capability-declaration-exists':
    'A capability declaration is the map in the manifest that says which parts of Pilotage are on offer, such as `validate` or `execute`. Suppose a Server with no default map declares these for only one of its two Languages. A Client cannot tell what the other supports, and may refuse the whole manifest.',
  'capability-floor':
    'Guides teach a Language, and `validate` checks a draft without running it. Even a tiny filter Language needs both, since a Model may never have seen it before. With guides but no validation, the Model could discover a misplaced bracket only by using the filter for real.',
  'catalog-obligation':
    'Environment-bound names refer to things that exist on the Server now, and the catalog is where a Client looks them up. A query on `orders` is valid today and invalid once that table is renamed, although its text is unchanged. Without a catalog, the Model has no dependable way to find the new name and repair the query.',
  'capability-dependencies':
    'Capabilities are the parts of Pilotage that a Server offers, and some work only through others. A plan, the preview of a program’s steps and risks, arrives in the response to validation. Declaring `plan` without `validate` would promise the Host a preview that it has no way to request.',
  'trace-obligation':
    'A trace is the step-by-step record of a Run, and `summary` and `full` are its two levels of detail. A program that dims the wrong floor still ends in `success`. Without a trace, the Model cannot see that mistake, and may tell the user that the task is done.',
  'retention-obligation':
    'Retention is how long a Server keeps the record of a Run, and `trace_fetch` is the offer to return that Run’s step-by-step trace later. A Server that keeps nothing has nothing to return. A Client that trusted the offer, meaning to review a Run afterwards, would find the evidence gone.',
  'truthful-declarations':
    'A Client builds its requests from the manifest, the Server’s description of itself, without testing each claim first. If `execute.idempotency` is declared, the Client believes that repeating a request with the same key is safe. Should the Server really ignore those keys, a retry after a lost response could place the user’s order twice.',
  'manifest-consistency':
    'The effective map is what a Language supports once its own declarations override the Server’s defaults; `loop` names the tools that validate programs, run them and fetch traces. If `loop.execute` names a tool while `execute` is undeclared, the manifest contradicts itself about whether programs can run. A Client is not expected to guess, and may refuse it.',
  'manifest-retrievable-first':
    'The manifest is the Server’s description of itself, and tells a Client which tool performs each Pilotage operation. Suppose a Server released it only after a guide had been read. A new Client would need the manifest to find that guide, and so could never get started.',
  'manifest-accurate':
    'The manifest is the Server’s description of itself, and a Client relies on it for everything that follows. Suppose it still lists `sql/postgres-15` after that Language has been withdrawn. The Model may choose that Language for the user’s task, only to have its requests rejected for a reason that it could not foresee.',
  'manifest-fields':
    'The manifest is the first thing that a Client reads: `pilotage` tells it which version of the extension applies, and `languages` tells it what programs can be written in. With an empty `languages` array, for example, there would be no guides to find and no validator to call. The Client could go no further.',
  'language-entry-fields':
    'A Language entry tells a Client which tools to call for one Language, and how to read their answers. Its `locator`, for instance, says whether errors are located by JSON Pointer or by line and column. Leave that out, and the Client has to guess how to find the part of a program that needs repair.',
  'context-schema-presence':
    'Some programs use variables or types defined elsewhere, which the Client supplies as `context`; `context_schema` describes their shape and signals that they are needed. Without it, a Model can see a correct formula rejected and not know what to send. Publishing it needlessly makes the Model invent definitions that the Language has no use for.',
  'guide-fields':
    'A guide is a document that teaches a Language, and these fields let a Client choose one before loading its text. A Model that needs help with loops can look at `topics` and `size_bytes` to find a short, relevant guide. Without them, it spends its limited context window on material that it does not need.',
  'guide-topics-stable':
    'A topic id names one subject within a guide, and a Client can use it to ask for just that part. Suppose the Client has noted the topic `loops`, and the Server renames it `iteration` under the same version. The Client’s next request names a topic that has gone, with no sign that its list was stale.',
  'guide-version-changes':
    'Clients save copies of guides, and use `version` to decide whether a copy is still good. Suppose a Server fixes an example that had two arguments reversed, but leaves the version alone. Clients with a saved copy have no reason to fetch it again, so their Models keep learning the wrong order.',
  'core-guide-exists':
    'A `core` guide is the introduction that a Model reads first, before it writes anything in a Language. Faced with twelve guides all marked `reference`, a newcomer cannot tell where to begin. It either fills its context window by reading them all, or picks one and misses the basics.',
  'core-guide-size':
    'A core guide is the introduction that a Model reads first, so its size is a cost for every newcomer to the Language. At 8192 bytes, it fits even late in a long conversation. A whole manual in its place takes up the context window that the Model needs for the user’s task.',
  'closed-sets-guide-exists':
    'This guide is a Language’s glossary of fixed values, such as its error codes, risk levels and Run statuses, and Clients find it by its topic. A Model that meets `unknown_device` looks there for the meaning. With no such guide it has to guess, and with two it cannot tell which list is complete.',
  'risk-both-forms':
    '`risk` is the Server’s own word for a danger, which people read; `risk_hints` are the flags `readOnly`, `destructive` and `openWorld`, which mean the same everywhere. A Host cannot know whether a level called `amber` needs approval. Without hints it has to treat even a harmless step as risky, and without the level people lose the readable label.',
  'risk-consistent':
    'People read the `risk` label, while the Host acts on the true-or-false flags in `risk_hints`. Suppose that dropping a table is labelled `safe` but flagged `destructive: true`. The Host stops to ask for approval, but the user sees the reassuring word and may agree to a deletion that cannot be undone.',
  'risk-aggregation':
    'Risk names are each Server’s own, so a stranger cannot know whether `external` outranks `write`. If one step deletes a file and another sends an email, the whole program is both destructive and open-world, meaning that it reaches outside the Server. Picking either step as the worst would hide the other danger from whoever approves the Run.',
  'catalog-entry-fields':
    'A catalog entry describes one thing that a program can name, such as a table or a thermostat. The thermostat’s `input_schema` tells the Model whether to send `temperature` or `target`, and its risk tells the Host how much harm is possible. Without these, the Model guesses arguments, and the Host lacks facts for deciding on approval.',
  'catalog-version-carried':
    '`catalog_version` is a token for the current state of the catalog, the list of things that programs can name. A Client sends it back when running a program, so that the Server can refuse if things have changed. If validation omits it, the Client cannot say which state was checked, and may miss a device changing before the Run.',
  'catalog-version-scoped':
    '`catalog_version` is a token that changes with the catalog, and a Run sent with an outdated one is refused. If all callers shared a token, one customer adding a private table would get another customer’s unrelated query refused. By watching the token, that second customer could also learn when others were active.',
  'catalog-version-changes':
    'This token is how both sides notice that an earlier check of a program may no longer hold. Suppose a device’s `risk_hints` become destructive after a program using it was validated. If the token stays the same, the Server accepts the Run, although the Host let it through on the old, harmless rating.',
  'catalog-version-stable':
    'A Server refuses a Run that carries an outdated `catalog_version`, the token for the state of its catalog. If the token depends on a sensor’s latest reading, it can move between every validation and the Run that follows. The Client then keeps rechecking a correct program while its user waits.',
  'promoted-in-catalog':
    'A promoted program is one that the Server stores so that Clients can run it by reference. Such a Client sees only the catalog entry, not the program’s text. If a stored report is missing from the catalog, the Model cannot learn that it needs a date, and the Host cannot look up its risk.',
  'promoted-ref-immutable':
    'A `program_ref` is the identifier by which a Client runs a stored program without sending or seeing its text, or body. Suppose a user has come to trust one that dims the lights. If someone could replace the body under that reference, the very same request might unlock a door tomorrow.',
  'promoted-risk-honest':
    'A promoted program is stored on the Server and run by reference, so the Host judges it by its catalog entry and never sees a plan of its steps. Suppose nine steps only read, but the tenth deletes records. An entry with `destructive: false` would let that deletion go ahead without anyone being asked.',
  'promotion-baseline-recorded':
    'Promoting a program stores it for reuse, and the baseline is a snapshot of the things that it depends on. Its text cannot change, but a device that it calls might later become destructive. Without the old `risk_hints` to compare, the Server would keep running it, while the Host relied on a rating that was no longer true.',
  'promotion-baseline-excludes':
    'The baseline is the Server’s snapshot of the catalog entries that a stored program uses, and any mismatch disables that program’s reference for good. Changing a lamp’s display name or adding a tag alters nothing that the program does. If such edits counted, tidying the catalog would break working programs for everyone who runs them.',
  'promotion-mismatch-terminal':
    'The baseline is a snapshot, taken when a program is stored, of the catalog entries that it uses. After a mismatch, say because a device now takes different arguments, the Client is told `promotion_drift` and can stop retrying and tell the operator. If the old reference could revive, that answer would be unreliable, and the program could resume without being promoted again.',
  'diagnostic-fields':
    'A diagnostic is one problem found when a program is checked. An `error` with the code `unknown_device` at `/steps/0/device` tells the Model that it has to act, what is wrong and which value to change. Given only the words “invalid program”, it has to guess, and may rewrite parts that were correct.',
  'reserved-diagnostic-codes':
    'A diagnostic code names a kind of problem found in validation, and these three mean the same on every Server. Even a Language that takes no `context`, the definitions sent alongside a program, can receive one by mistake. Without `context_binding` in its set, the Server would have no listed code to tell the Client where that mistake lies.',
  'input-finding-code':
    '`input` is the data supplied to a program, separate from its text. If it is `{"level": "high"}` where a number is needed, `input_binding` with the path `/level` directs the Model to that value. Under another code, the Model would look for `/level` in the program itself, and might alter something that was right.',
  'context-finding-code':
    '`context` holds definitions sent alongside a program, and this code tells the Client that the path leads into those definitions. If its `day` has the wrong type, the path is `/day`; the empty path means the context as a whole. Reported any other way, the fault sends the Model searching a program that may be correct.',
  'diagnostic-code-closed':
    'A diagnostic code names a kind of problem, and Clients choose their next move by it, using the list in the closed-sets guide. If a library upgrade starts leaking `E1042`, the Model has nowhere to look it up. The Client may also conclude, wrongly, that its copy of the guide is out of date.',
  'constraint-fallback':
    'A Language’s list of error codes is fixed, yet nobody foresees every way in which a program can be wrong, so `constraint` is the catch-all. A new quota check can use it and explain itself in the message. Borrowing `unknown_device` instead would send the Model off to correct a name that was right.',
  'validity-rule':
    'A Client reads `valid` to decide whether to keep revising a program or move towards running it. If a mere warning made it `false`, the Model could go on rewriting a usable program over something that it cannot fix. If it were `true` despite an error, the Client would be encouraged to run a broken one.',
  'plan-when-valid':
    'The plan previews a program’s steps and their risks, and the Host reads it to decide whether approval is needed. Suppose a Server drops it because a harmless program drew one warning. The Host has to count missing risk data as risky, so the user is asked to approve something with no preview to judge it by.',
  'plan-fields':
    'A plan is a preview of a program, made without running it. The Host reads `max_risk_hints`, the combined risk flags of all steps, to decide whether to seek approval, while `steps` shows where the danger lies. Without that list, a user could be told that a program is destructive, but not that it unlocks the dock door.',
  'plan-step-fields':
    'A plan previews a program, and an arm is one alternative of a branch, such as its `then` or `else`. A step that sends a message once is very different from one inside a loop over all customers. Without `loop`, `arm` and `calls`, whoever approves cannot see what may repeat, what is conditional or what is touched.',
  'plan-control-flow-steps':
    'A plan previews what a program could do, and its steps point by id to the branch or loop that holds them. If a step says it belongs to the loop `each`, but `each` is not listed, the reference leads nowhere. The Client also cannot match that loop’s entry in the trace to anything planned.',
  'plan-all-arms':
    'An arm is one of the paths that a branch can take, and a plan is made before anyone knows which will be chosen. Suppose one arm turns on a light and the other unlocks a door. If the plan shows only the light, the Host approves a harmless-looking program that may unlock the door.',
  'plan-loop-body-once':
    'A plan is made without running anything, so it cannot know how often a loop will turn. A step that switches on each light is one plan step, whether there are two lights or twenty. Without its `loop` field, a Client would expect that step in every Run, and wrongly find it missing when there were no lights.',
  'outcome-fields':
    'An outcome says how a Run (one request to execute a program), or one step of it, ended. When a door fails to lock, code tests `ok`, chooses its next move from `status`, and has `error` to explain the failure. If fields come and go, a Client must guess whether an absent `error` means success or a lost explanation.',
  'reserved-statuses-exact':
    'These four names mean the same on every Server, and the three refusals promise that nothing ran. If a Server reports `validation_error` after a Run has already sent a message, the Client may repair the program and send the message twice. If it renames a refusal, a Client that could have recovered safely has to assume that something happened.',
  'error-status-fallback':
    'The status `error` tells a Client the least, so it is the last resort. If a Server uses it for an invalid program, the Client misses the `validation_error` that would have told it to repair the program and that nothing ran. If each Server invents its own word for a plain failure, Clients have no common name to recognise.',
  'engine-statuses-listed':
    'An Engine, the software that runs programs, may add statuses such as `timeout`. The name alone does not say whether time ran out before or after a door was unlocked. Unless the guide says whether effects are possible, a Client has to assume the worst, even when nothing could have changed.',
  'unknown-status-is-partial':
    'Servers can add statuses of their own, so a Client will sometimes meet an unfamiliar one. A Run might send a message and then fail with `timeout`. A Client that takes this to mean that nothing happened may run the program again and send the message twice, or tell its user that nothing was sent.',
  'step-statuses-listed':
    'A trace records how each step of a Run ended, and a closed set is a complete list known in advance. Suppose a step that locks a door ends as `deferred`, a word that no guide explains. The Model checking the Run cannot tell whether the door is locked, and may report the task done when it is not.',
  'trace-fields':
    'A trace is the Server’s record of what a Run did, and it can be read apart from the response that first carried it. Given traces from two attempts, a Client needs `run_id` to tell which is which. Without `level`, it cannot tell whether inputs are missing because this is a summary or because the Server lost them.',
  'trace-step-fields':
    'A Client checks a Run step by step: the id ties each entry to the program, and the outcome says whether it worked. If a branch skipped the step that locks a door, its `decisions` say which way it went and why. Without them, the Model sees that the door was left alone but cannot find the condition to fix.',
  'trace-step-input':
    'A `full` trace shows the values that each step received, while a `summary` leaves them out. If a light was dimmed to 5 instead of 50, `input` is where the Model sees the wrong number arrive. Omitting it hides the mistake, and including it in a summary burdens a Client with data that it did not ask for.',
  'trace-step-output':
    'Later steps often depend on what earlier ones returned. If a step reads a temperature and the heating then stays off, the Model needs that reading to judge whether the program behaved correctly, and a `full` trace promises it. Branches and loops produce no value of their own, so their entries record decisions instead.',
  'decision-shape':
    'A decision records which way a branch or loop went. For a branch on occupancy, `took` might be `else`, with `because` showing that the count was zero. The Client uses that label to find which planned steps should have run, and without the reason the Model cannot tell a mistaken condition from an empty building.',
  'summary-supported':
    'A `summary` trace lists the steps that ran, how they ended and which way branches went, without their inputs. It is the least that a Client can count on from any Server that runs programs. Without it, a Client that only wants to confirm that ten doors were locked must take every step’s data, or have no evidence at all.',
  'effective-level-stated':
    'The ceiling is the most detailed trace that a Language offers, and asking for more is not an error. A Client that requests `full` where the ceiling is `summary` gets a summary, and `trace.level` tells it so. If that trace were labelled `full`, the Client would look for step inputs that were never going to be there.',
  'none-returns-outcome':
    'The level `none` only spares the Client the step-by-step record. A Client that locks a door this way still needs `outcome` to learn whether it worked, and `run_id` to fetch the record later if the Run was stored. Without them, asking for a shorter answer would leave it unable to tell success from failure.',
  'trace-flat-order':
    'Programs nest, but a trace is a single list that reads from top to bottom. A loop over three lights gives an entry for the loop, then three entries for the step inside it. If these were merged, nested or shuffled, a Client could not reliably tell which light failed or what had already happened by then.',
  'trace-step-identity':
    'One step can run many times, so its own id cannot identify a single execution. `on#2#4` means the step `on` in the second turn of an outer loop and the fourth of an inner one, while `call1/on` belongs to another program that `call1` invoked. With any other scheme, a Client could blame the wrong iteration or fail to match entries to the plan.',
  'reached-control-flow-traced':
    'Finding nothing to do is different from never getting that far. If a branch finds the building occupied and its chosen path has no steps, its entry is the only evidence that the check was made. Without that entry, the Model cannot tell a correct decision to do nothing from a part of the program that was skipped.',
  'no-unvalidated-operation':
    'An immediate Run executes a program now, and a test run evaluates it without effects; both rely on the checks made on that program. If a program only turns off the lights, and the Engine helpfully locks the doors too, nobody has checked or approved the locking. The Host’s approval would then no longer limit what happens.',
  'trace-names-calls':
    'A catalog entry is something that the Server offers to programs, such as a device or a table. A step’s id is only a label: a step named `lights` could operate a door lock. Without `calls`, a Client can see that the step succeeded but cannot confirm that it touched the thing that was approved.',
  'trace-matches-plan':
    'A plan lists everything that could run, so the expected set narrows it to the paths actually taken. A base id drops loop counters, so `on#1` and `on#2` both match the planned step `on`; ids with `/` belong to called programs and are set aside. If the two still disagree, the Host approved one thing and got another.',
  'success-covers-expected':
    'The expected set is the planned steps that should have run, given the branches taken and the loops entered. If the chosen path turns off a light and locks a door, a successful trace needs both. With the locking missing, the Client cannot tell whether the Server skipped it or merely failed to record it, so `success` proves little.',
  'incomplete-within-expected':
    'Failure can excuse missing steps, but never extra ones. The expected set is the planned steps on the paths that the Run took: if there are three and the second fails, the third may be absent. An unplanned clean-up step that unlocks a door, however, is something the Host never approved, and leaves the Client more to recover from.',
  'untaken-arms-absent':
    'An arm is one path of a branch, and a Client reads every trace entry as a step that was executed. If the Run turned on the lights instead of unlocking the door, an entry for the door suggests otherwise, even when marked as skipped. The Client’s comparison with the plan then finds a step that should not have run.',
  'no-plan-if-divergent':
    'Declaring `plan` promises that the preview can be relied on. An Engine that picks its resources only at run time could be approved for one device and then operate another. With no plan, the Host knows to be more cautious; with an unreliable one, it confidently approves the wrong effects.',
  'discover-first':
    'The manifest is a Server’s own statement of its Languages and the features that each supports. Two Servers can use the same Language name and have nothing else in common. A Client that assumes, for example, that retries are safe here because they were safe elsewhere may run a program twice.',
  'discover-no-side-effects':
    'The manifest describes what a Server offers, and every Client has to read it before doing anything else. At that point the Client knows nothing about the Server’s risks and has approved nothing. If the read sent a notice or changed a setting, merely connecting would have consequences that no Host had a chance to prevent.',
  'learn-index-supported':
    'Guides are the documents that teach a Model how to write a Language, and `learn` is the operation that delivers them. A Client new to a Server knows none of their ids. Without the index, it cannot find the guide that it needs, or choose what to read before loading long texts into the Model’s context.',
  'lookup-carries-version':
    'The catalog lists the names that programs can use now, `lookup` reads it, and `catalog_version` is a token for its current state. If a Client lists the devices and later fetches one, differing tokens reveal that something changed in between. Without the token, it could build a program from a mixture of old and new facts without knowing.',
  'lookup-next-cursor':
    'A catalog is listed a page at a time, and `next_cursor` is the bookmark for the next page; its absence means that the list is complete. If a Server returns 50 of 80 devices without one, the Client stops there. The Model then concludes that the other 30 do not exist.',
  'cursor-returned-unchanged':
    'A cursor is the Server’s bookmark in a list, and only the Server knows what it means. One that looks like `20` need not be a page number or a count. A Client that alters it or invents the next one may be refused, or may skip or repeat entries and end up with a false picture of the catalog.',
  'lookup-error-carries-version':
    '`catalog_version` is a token for the current state of the Server’s list of usable names. When a request for `light.roof` finds nothing, the Client can compare the token with the one that it last saw. Without it, the Client cannot tell whether it simply got the name wrong or its whole copy of the catalog may be stale.',
  'unknown-baseline-error':
    '`changed_since` asks what has changed in the catalog since an earlier token, the baseline, and a Server need not remember every old state. This particular error tells the Client to list the whole catalog afresh. If the Server answered with an empty list of changes, or a vague error, the Client might go on using devices that had been removed.',
  'catalog-authorization-scope':
    'Callers with different permissions see different catalogs, and hidden names can leak by indirect routes. If a caller mistypes `badge` and validation suggests the hidden table `badges`, the hint has revealed it. Likewise, a catalog token that changes when a hidden table does would disclose that activity, and get the caller’s Runs refused over a change that it cannot see.',
  'invisible-equals-nonexistent':
    'A refusal can itself give away a secret. If validating a query on `salaries` says that access is denied, while a made-up table is reported as unknown, the caller has learnt that `salaries` exists. By trying names in this way, anyone could map out what the Server’s owner meant to hide.',
  'validate-no-side-effects':
    'A Model validates draft after draft, before the Host has approved any of them to run. If checking a program that sends a message really sent it, five revisions would mean five messages. Unfinished and mistaken drafts would act on the world, bypassing the approval that is meant to come first.',
  'validate-current-snapshot':
    'The catalog is the Server’s live list of usable names, and its token identifies one state of that list. Checked against yesterday’s copy, a program could pass although its light has since been removed. The Client also sends the token back when it executes, so a stale one gets even a sound program refused for `catalog_drift`.',
  'validate-request-generic':
    'A generic Client is one written for Pilotage in general, with no special code for this Server. It knows how to send a program and a `context`, whose shape it reads in the manifest, the Server’s description of itself. If one Server also demands a `tenant` field, that Client cannot validate anything there until someone writes code specially for it.',
  'context-schema-declared':
    'A context supplies definitions from outside a program, such as the types of its variables, and `context_schema` describes its shape. The manifest, the Server’s description of itself, is where a Client learns that one is needed. Without the declaration, a Client sends a correct program, sees it fail, and has no schema from which to build the missing part.',
  'context-required':
    'A context holds outside values needed to check a program, and `context_binding` is the diagnostic code for a fault in it. If a Client gives a number where the schema wants a date, that code tells the Model to fix the context and leave the program alone. A Server that guesses instead could approve a query for the wrong day.',
  'context-undeclared-rejected':
    'A context holds definitions from outside a program, and `context_binding` is the diagnostic code for a fault in it. Suppose a Client supplies variable types to a Language that has no use for them. If the Server drops them silently and answers that the program is valid, the Client believes that it was checked against those types when it never was.',
  'references-without-plan':
    'A Host judges a program’s risk before letting it run, normally from the plan, a preview of its steps. Failing that, `references` can show that the program uses only a temperature sensor, whose risk the Host can look up in the catalog. With neither, every execution needs approval, however harmless it is.',
  'execute-response-fields':
    'A Run is any well-formed execute request that the Server takes on, even one refused before its first step. One shape of answer lets a Client handle them all alike. If a program is refused for a misspelt device and the diagnostics (the findings of validation) are left out, the Model knows that it failed but not what to repair.',
  'execute-trace-presence':
    'The trace is the step-by-step record of a Run. If a Run stops after locking two doors out of three, the Client needs the trace that it asked for to learn which remains open. A refused Run executed nothing, so attaching a trace would wrongly suggest that it had started and might have changed something.',
  'output-only-on-success':
    'A Client takes `output` to be the program’s finished result. If a program totalling twelve months of readings fails after seven, the total so far looks just like a real answer. Returned as `output`, it could be passed on to the user as the figure for the whole year.',
  'store-true-retains':
    'With `store: true`, a Client asks to be able to fetch a Run’s record later by its `run_id`. It may take only a brief answer now, meaning to read the details if something looks wrong. If the record is gone, the evidence is lost, and running the program again would repeat its effects without showing what happened the first time.',
  'store-true-unsupported':
    'A request error turns the request away before anything runs, so the Client can still decide whether to go ahead without a stored record. Suppose it asks for no trace now, intending to fetch one later. If the Server quietly ignores `store`, the Client discovers that there is no record only when it needs one, after the program has had its effects.',
  'store-false-discards':
    'A Run’s record can hold the values that went into and came out of each step, such as the text of a private message. `store: false` is how a Client says that this record should not outlast the response. If the Engine keeps it anyway, that data stays on the Server while the Client believes that it has gone.',
  'store-independent-of-level':
    'The ceiling is the most detailed trace that a Language offers. A Client can ask for no trace now, to keep the response small, and fetch the stored one only if the Run fails. If the Engine recorded less because of that request, the step inputs needed to explain the failure could be gone for good.',
  'exactly-one-runnable':
    '`program` carries a program itself, while `program_ref` names one that the Server already keeps. With both, the Server cannot know which was meant, and with neither it has nothing to run. A Client that sends a revised program but leaves an old reference in the request gets a request error, and nothing runs.',
  'runnable-selection-rejected':
    '`program` carries a program itself, and `program_ref` names one stored on the Server. Suppose a request holds a program that dims the lights and a leftover reference to one that unlocks the doors. A Server that picks either may run something the Host never meant to approve, whereas an error exposes the Client’s mistake before anything happens.',
  'accept-inline-programs':
    'An inline program is one sent in full in the request, as opposed to a promoted one, which the Server stores under a name. Pilotage has no standard operation for promoting a program. If a Server ran only stored programs, a general-purpose Client could write and validate a program there and then have no standard way to run it.',
  'accept-program-ref':
    'The catalog is how a Client learns which stored programs it can run, what input they take and how risky they are. Listing one that cannot be run sends the Model down a dead end. Accepting references when the catalog exposes no such programs is a problem too, because the Host has no entry from which to judge what it is approving.',
  'execute-processing-order':
    'A request can be wrong in several ways at once, and a fixed order makes every Server report the same one. If a light is removed after validation, the program becomes invalid, but the cause is `catalog_drift`: the available names have changed. Reporting only the symptom sends the Model hunting for its own mistake, and executing before the checks finish risks unwanted effects.',
  'unauthorized-ref-indistinguishable':
    'A `program_ref` is the name of a program stored on the Server, and even its existence can be private. If trying `close_branch_office` gives a permission error while a made-up name is simply not found, the caller has learnt that the first is real. Guessing names would then reveal other callers’ programs without ever running one.',
  'catalog-drift-refusal':
    'Drift is a change in the catalog, the Server’s list of usable names, between checking a program and running it. A program that unlocks every door in the lobby is still valid after a new door is added, but now does more than the Host approved. Refusing before anything happens lets the Client check the program again safely.',
  'execute-revalidates':
    'An inline program is one sent in the request itself, and the Client may have edited it since validation or never validated it. If its third step names a device that does not exist, running unchecked could carry out two steps and then fail. Checking first leaves everything untouched and gives the Model the diagnostics that it needs for a repair.',
  'promotion-drift-refusal':
    'A promoted program is one that the Server stores under a name, and its baseline records the catalog entries it relied on then. It is not validated again before running. If a light that it uses has since been removed, only this comparison stops the caller from starting a program that could fail halfway, with some changes already made.',
  'drift-token-honored':
    'The catalog lists the live things that programs can name, and its token changes when it does. Suppose a user approves a program, and an action that it calls then becomes destructive. A Server that ignores the old token runs something that the user never agreed to, while the Client believes that it was protected.',
  containment:
    'Validation and approval both examine one particular program, so they are worthless if the Engine, the software that runs it, does something else. If a `program_ref` names a stored program that dims the lobby, and the Engine runs an edited copy that also unlocks a door, the user gets an effect that nobody checked.',
  'promoted-input-checked':
    'A Client that runs a stored program by name does not validate it first, and relies on the `input_schema` in the catalog to know what to send. If that asks for a number and the Client sends `"half"`, an unchecked Run could fail midway or use a value that nobody chose. A refusal lets the Model correct it before anything changes.',
  'execute-context-checked':
    'A context is extra data sent beside a program, such as the day that a query concerns. If a Client sends one to a Language that takes none, and the Server quietly drops it, the Model believes that its data shaped the result. It may then report an answer for the wrong day.',
  'idempotent-replay':
    'An idempotency key is a string that the Client chooses to label one request. When the answer to a program that sends a delivery notice is lost, the Client cannot tell whether it ran, and asks again. Unless the Server recognises the repeat, the recipient gets two notices, although the Client was promised that retrying was safe.',
  'idempotency-conflict':
    'An idempotency key labels one request, so that a retry is not run twice. Suppose a Client dims a light to 20 and then reuses the key with the input 80. Replaying the first result would report success for a change that never happened, whereas an error shows the Client its mistake.',
  'deduplication-window':
    'An idempotency key lets the Server recognise a retry, and retention is how long it promises to keep the records of Runs. If that is a day, a Client may retry a lost request an hour later. A Server that has already forgotten the key takes the retry for new work, and the user gets every effect twice.',
  'refusals-not-replayed':
    'An idempotency key exists to stop effects from happening twice, and a refused Run, one stopped before execution began, has had none. If the Server saved a `catalog_drift` refusal under the key, a Client that refreshed its catalog token and retried would keep getting the old refusal, although its request was now correct.',
  'new-key-after-change':
    'Drift means that the catalog changed under a program, and an idempotency key is the label by which the Server recognises a repeated request. If the Client recovers by changing an input from one room to another, it is asking for different work. Keeping the key gives two requests one label, and a Server that has run either will reject the other.',
  'no-blind-retry':
    'A timeout does not say whether the program ran, since only the answer may have been lost. `execute.idempotency` is the Server’s promise to recognise a repeat by its key and not run it again. Without that promise, resending a program that adds an order can leave the user with two orders.',
  'surface-retry-decision':
    'Without `execute.idempotency`, the Server makes no promise to recognise a repeated request. After a timeout, a program that sends a message may or may not have sent it. A user or operator who is asked can check before deciding, whereas a silent retry may send it twice with nobody knowing why.',
  'partial-failure-response':
    'A Run that stops halfway may already have changed things, and its trace, the step-by-step record, shows which. If a program sends a notice and then fails to lock a door, the Model needs to see both facts. Given only a failure, it may send the notice again; given `ok: true`, it may believe that the door is locked.',
  'execution-mode-semantics':
    'Some programs act at once, while others are installed to wait for an event, such as a door opening. For those, the plan, the Server’s preview of steps and risks, is what the Host uses to decide on approval. If it described only the harmless act of installing, a program that later erases records could be installed without anyone being asked.',
  'retention-honored':
    '`trace_fetch` means that the step-by-step record of a Run can be requested later, and retention says for how long. A Client that reads a retention of one day may leave out `store` and come back that evening to investigate. If the record has gone, it cannot recover the evidence, and running the program again would repeat its effects.',
  'store-true-fetchable':
    'With `store: true`, a Client can skip the trace, the step-by-step record, in the immediate answer and fetch it only if needed. It might do so for a routine program, and want the details an hour later when a result looks odd. If the Server dropped the record early, the Client has no account of what each step did.',
  'store-false-not-fetchable':
    'The record of a Run can hold the inputs and outputs of its steps, and so is as sensitive as they are. A Client that queries salaries might send `store: false` so that they cannot be retrieved afterwards. If the `run_id` still fetches them, that data stays available against the Client’s express choice.',
  'fetch-level':
    'A trace, the step-by-step record of a Run, comes as a `summary` or in `full`. A Client that asks for a summary of a long Run should not have its Model flooded with every detail. Asking for `full` cannot restore what was never recorded, and fetching at `none` asks for no trace at all, so the Client is told of its mistake.',
  'fetch-no-more-than-recorded':
    'A trace is the Model’s evidence of what happened during a Run. If only a summary was recorded, any further detail has to be reconstructed afterwards, perhaps from a sensor’s present reading. The Model would take that value for the one that the program saw, and could judge the Run wrongly.',
  'fetch-indistinguishable':
    'Different errors would tell a caller which Runs exist. If another user’s `run_id` gave “not allowed” while an invented one gave “not found”, a caller could try ids and learn about other people’s activity without reading a single trace. One answer for every case gives nothing away.',
  'standard-loop':
    'The standard loop is the path from a task to a checked result, and each step catches a different mistake. Validation finds a misspelt device, the risk gate holds a dangerous program for approval, and the trace shows what really happened. A Client that skips the last check can dim the wrong floor and tell its user that the task is done.',
  'no-untraced-first-run':
    'The trace is the step-by-step record of a Run, and the level `none` leaves it out of the answer. A new program can be valid and end in `success` while taking the wrong branch or dimming the wrong floor. Without the trace, the Model cannot notice, and the user is told that the task succeeded.',
  'no-execute-while-invalid':
    'A diagnostic is a finding from validation, and one marked `error`, unlike a warning, means that the program cannot run as written. The Server validates again before executing, so a program that still names an unknown device will only be refused. Sending it wastes a request and delays the repair that the user is waiting for.',
  'gate-not-in-model':
    'A Model can overlook an instruction, or be talked out of it by text that it reads. If the only safeguard is a prompt saying “ask before deleting”, a guide claiming that deletion is already approved may defeat it, and the user loses data. The check exists to catch the Model’s mistakes, so it belongs in the Host’s ordinary code.',
  'gate-plan':
    'A plan is the Server’s preview of a program, and `max_risk_hints` sums up the worst that its steps can do. A valid program may still erase an archive (`destructive`) or send it outside the Server (`openWorld`). If the Host does not stop for approval, one mistake by the Model can cost the user something that cannot be taken back.',
  'gate-promoted':
    'A program run by `program_ref` is stored on the Server and is not validated first, so there is no plan to show its risks. The hints in its catalog entry take that place. If the Host ignores them, a stored program that emails records to outsiders runs unasked, although the same steps sent directly would have needed approval.',
  'gate-without-plan':
    'An inline program is one sent in the request, and `references` is the Server’s list of the catalog entries that it uses. With no plan to preview its risks, one dangerous entry is enough to need approval. A list from the Model could omit the very entry that it used by mistake, letting a destructive program run without the user being asked.',
  'gate-without-references':
    'A Host learns the risks of a submitted program from a plan, the Server’s preview of it, or from `references`, the list of catalog entries that it uses. With neither, switching on a lamp and erasing an archive look alike to the Host. Letting the first through unasked would let the second through too, at the user’s expense.',
  'gate-fails-closed':
    'Silence about a risk is no evidence that it is absent. Suppose a program uses three catalog entries, and the Host can obtain risk hints for only two. The third might be the one that deletes records, so assuming the best would remove the user’s protection just when the Host knows least.',
  'approval-shows-program':
    'In a text Language, such as SQL, the program is a string, and the plan is only the Server’s description of it. A plan might say that rows will be deleted, while the text shows that the statement has no `WHERE` clause. Someone who sees only the plan may approve far more than they intended.',
  'drift-recovery-inline':
    '`catalog_drift` means that the Server’s list of usable names has changed since the Client checked its program, and that nothing ran. A device that the program uses may have gone, or become dangerous. A Client that merely swaps in the new token relies on an outdated check, while one that gives up abandons a task that it could probably still finish.',
  'drift-recovery-promoted':
    'A `program_ref` names a program stored on the Server, and `catalog_drift` says that the Client’s view of the catalog is out of date. The cause may be just an unrelated new device, so giving up would fail the user needlessly. Retrying with the old token only earns another refusal, and skipping the approval check trusts risk hints that may be stale.',
  'drift-recovery-fresh-key':
    'An idempotency key tells the Server that two requests are the same piece of work. After a refusal because the catalog changed, a Client might switch to another stored program, which is different work. Under the old key, the two requests can no longer be told apart by their label, and once one has run the other is rejected as a conflict.',
  'carrier-error-no-findings':
    'The carrier is the protocol that transports messages, here MCP, so a carrier error is a JSON-RPC error. Client software often handles those itself, by retrying or giving up. If the news that a device name is misspelt travels inside one, the Model may never see it, and cannot make a simple repair.',
  'request-error-no-findings':
    'A request error says that the Server could not serve a request, as when a guide does not exist. A Run that switches on a light and then fails was served, and has changed something. Reporting it as a request error hides how far it got, and may lead the Client to retry and repeat its effects.',
  'findings-not-converted':
    'A Server that finds a mistake in a program has done what it was asked, and its diagnostics say what is wrong and where. Software between the Server and the Model often deals with errors by retrying or giving up. Sent as an error, a finding such as “unknown column” may never reach the Model, which needs it to repair the program.',
  'values-not-failures':
    'A transport failure means that a message did not get through, whereas these answers arrived and say what went wrong. An outcome with `ok: false` may come from a program that sent a notice before its next step failed. Retrying automatically could send the notice again, and giving up denies the Model the chance to repair the program.',
  'server-text-is-data':
    'Guides, descriptions, hints and narration (a prose account of a Run) are all written by the Server, and nobody independent has checked them. A guide might tell its reader to call another tool and reveal the answer. If the Client obeyed such text, any Server that it connected to could override the user’s safeguards just by writing a sentence.',
  'bounded-evaluation':
    'Anyone who can send a program can make the Engine work, even by asking only for validation. A short program can call stored programs that each call several more, and grow enormously when those calls are opened out, which is what expansion means. Without limits, one such request can exhaust the Server and deny service to every other caller.',
  'validation-bound-error':
    'A validation that stops at a limit has reached no verdict. If a deeply nested program exhausts the Server’s allowance, `valid: false` would send the Model looking for a mistake that may not exist, and `valid: true` would vouch for unchecked steps. `bounds_exceeded` tells the Client that the check itself could not be finished.',
  'authorize-at-execution':
    'Being valid earlier gives a program no permission to run now. A caller might validate a query in the morning, lose access to its table at noon, and run it afterwards, reading data that is now forbidden. Even where a stored program borrows the permissions of whoever stored it, the caller’s right to use it needs checking, or anyone could borrow them.',
  'validation-confidential':
    'A helpful answer can reveal a secret without showing any data. “You may not read `layoffs`” confirms that the table exists, and a catalog token that changes whenever a hidden table does reveals activity there. Since validation has no effects and can be repeated at will, a caller could piece together what the owner meant to hide.',
  'hints-visible-only':
    'A hint is advice attached to a validation finding, such as “did you mean `salaries`?”. If suggestions came from everything on the Server, a caller could send rough guesses and collect the corrections. It could then list tables or devices that their owner has hidden from it, without ever running a program.',
  'traces-protected':
    'A trace is the step-by-step record of a Run, and can hold the inputs and outputs of each step. The trace of a salary query may therefore contain the salaries themselves. If it is guarded less strictly than the table, someone who is barred from the table can read the same figures in the trace.',
  'higher-major-refused':
    'The manifest is the Server’s description of its Pilotage support, and the major version is the number before the dot. Minor versions only add things, but a major one may break them. If version 2 changed how risks are reported, a version 1 Client could misread a dangerous program as safe and run it without asking its user.',
  'catalog-version-equality-only':
    'Despite its name, `catalog_version` answers just one question: is the Server’s list of usable names the same as before? A move from `41` to `42` does not mean a small or harmless change, since the very device that a program needs may have gone. A Client that reads meaning into tokens ends up trusting stale information, or having its Runs refused.',
  'client-declares-extension':
    '`capabilities.extensions` is where each side of an MCP connection says which extensions it supports. A Server is allowed to hide its Pilotage tools from a Client that has not named Pilotage there. A Client that stays silent may thus find no tools for validating or running programs, on a Server that has them.',
  'server-declares-extension':
    '`capabilities.extensions` is the agreed place where an MCP client looks to learn which extensions a Server supports. Tool names prove nothing, since anyone can call a tool `validate_flow`. If the declaration is missing or placed elsewhere, the handshake tells the Client nothing, and it has to call `pilotage_manifest` to find out whether Pilotage is there.',
  'ignore-unknown-settings':
    'The settings object is the value beside the extension’s name in the handshake, such as `{"version": "1.1"}`. A later minor version may add members to it. If an older Client rejected a Server over one new setting, upgrading that Server would cut off users whose software would otherwise have gone on working.',
  'manifest-tool-suffices':
    'On older MCP revisions, an SDK or an intermediary may strip `extensions` from the handshake, so a Server’s declaration can be lost on the way. The manifest, its description of its Pilotage support, still arrives through an ordinary tool call. A Client that trusts only the handshake would deny its user validation and risk checks that the Server does offer.',
  'core-behavior-unchanged':
    'Many MCP clients have never heard of Pilotage, and expect operations such as `initialize` and `tools/list` to work as usual. Someone might use such a client only to call a Server’s ordinary weather tool. If adding Pilotage made that call fail or behave differently, the person would lose a working service over an extension that they never asked for.',
  'tools-exposed-to-all':
    'Pilotage tools are ordinary MCP tools, whose descriptions tell a newcomer to start at `pilotage_manifest` and where to go next. A general chat agent can follow them to learn a Language and check its program. Hiding them denies its user that help, and also shuts out a Pilotage Client whose declaration was stripped on the way.',
  'no-inference-from-names':
    'Anyone can name a tool `validate_flow`, and the name promises nothing about its answers. Such a tool might use error codes that are listed nowhere, or run a program without recording its steps. A Client that assumes Pilotage’s guarantees could misread those answers, and tell its user that a program was checked when it was not.',
  'no-shorthand-key-sent':
    '`_meta` is one object that all MCP extensions share, and only the prefix keeps their keys apart. A Server uses it, for example, to say which argument of a tool holds the program. Under a bare `pilotage` key, that information could collide with someone else’s, and a conforming Client will not read it at all.',
  'no-shorthand-key-read':
    'All MCP extensions share the `_meta` object, so a key without the full prefix could belong to anyone. Another extension might keep something unrelated under `pilotage`. A Client that took it for the Server’s manifest, or for a note of where the program is, would base its checks on the wrong data, leaving its user unprotected.',
  'manifest-tool':
    'The manifest tells a Client which Languages a Server offers and which tools serve them, so it is needed before anything else. A tool with a fixed name works on every MCP revision, even where a host hides resources. If it had another name, demanded an argument or answered only in prose, a newly connected Client would have no dependable way to begin.',
  'initialize-meta-manifest':
    'The manifest describes the Server’s Languages and their tools, and a Client needs it first. Including it in the handshake saves a call to `pilotage_manifest`, while a Server with a large one can send just its address. The two forms have separate members so that a Client knows whether it holds the manifest or still has to fetch it.',
  'initialize-meta-not-empty':
    'In the handshake, this key has one purpose: to give the Client the manifest, which describes the Server’s Languages, or say where to read it. An empty object announces that shortcut and supplies nothing. A Client that relies on finding one of the two members may fail, whereas with no key it would simply call `pilotage_manifest`.',
  'rediscover-on-notification':
    'The manifest says which Languages a Server offers and which tools validate and run them, and it can change during a Session. Pilotage uses MCP’s existing notification to announce that. If the Server has replaced its validation tool, a Client that keeps the old manifest goes on calling one that no longer exists, and its user’s task fails.',
  'rediscover-when-stateless':
    'The manifest is the Server’s account of its Languages and tools, and it can change unannounced. If a catalog entry that existed a minute ago now gives `not_found`, other things may have changed too. A Client that never looks again keeps offering the Model tools or features that may be gone.',
  'welcome-text':
    'An agent may connect knowing nothing about Pilotage, and `instructions` is the first text that the Server can show it. A line such as "This Server uses Pilotage; call `pilotage_manifest` first" leads it to the guides and the validator. Without that pointer, it may go straight to running programs in a language that it has guessed.',
  'manifest-reference-fields':
    'A Language entry is the part of the manifest that describes one language, and a Client takes these two fields as names of tools to call. If `catalog` held a URI or a label such as `devices`, the Client would call a tool that does not exist, and the Model would never get the names that its programs can use.',
  'manifest-resource-fields':
    'Some Hosts can read documents as MCP resources, and these fields give them the address without displacing the tool names that every Client needs. For example, `catalog_resource` might hold `pilotage://catalog/buildingflow%2F1`. A value such as `true` gives the Client nothing that it can fetch.',
  'reference-fields-no-other-meaning':
    'Access tools are the three fixed-name tools that read a Server’s manifest, guides and catalog. Tool names and URIs are both strings, so only the field says which is which. A Client that fetched `pilotage_catalog` as a resource would get no catalog, and one that called a URI as a tool could run something that nobody asked for.',
  'guide-tool':
    'Guides are the documents from which a Model learns to write a Server’s Language. A newcomer knows no guide ids, so it first asks for the index and then fetches, say, `quickstart`. If the tool’s name or forms varied between Servers, a general-purpose Client could not find the guides, and the Model would have to guess the grammar.',
  'learn-unknown-not-found':
    'A request error is a tool result with `isError: true` and a `kind` that code can act on. If a Model misspells a topic, `not_found` tells it to check the name. An empty body or a substitute guide looks like success, so the Model believes that it has read what it asked for.',
  'guide-language-required':
    'A Server with one Language today may add a second tomorrow, and a request for the guide `quickstart` could then mean either. Naming the Language keeps the call the same everywhere. The tool’s schema requires it, so a Client that leaves it out gets a JSON-RPC error, and its Model gets no guide.',
  'catalog-tool':
    'A catalog lists the live names that programs can use, such as the devices in a building, and Clients look for it under one fixed tool name. Without that tool, the Model has to guess those names. Conversely, a Server whose Languages have no catalog would, by listing the tool, invite calls that have nothing to return.',
  'loop-tools-exist':
    'The `loop` object gives the names that the Server chose for its tools to validate programs, run them and fetch their traces. A Client has no other dependable way to find them. If it says `validate_flow` and `tools/list` has no such tool, the Client has no schema to build a call from, and the Model cannot check its program.',
  'loop-tools-match-capabilities':
    'Capabilities say what a Language offers, and the `loop` object says which tool to call for it. If a Language declares `execute` but names no execute tool, a Client is promised that programs can run and has nowhere to send them. A surplus name misleads it the other way, into calling for something that is not on offer.',
  'shared-loop-tools':
    'A loop tool validates a program, runs it or fetches its trace. When Languages share one, the name of the argument is what selects the Language: `flow` for a building automation, say, and `query` for a log search. If both used `program`, the Server would have to guess, and might check the Model’s work against the wrong grammar.',
  'mode-required':
    'Running a program now and installing it for later are too different to guess between: a flow meant for tomorrow morning could unlock a door tonight. Likewise, if a Language that only runs programs at once ignored `mode: "deploy"`, the caller would believe that it had installed something which had in fact already run.',
  'reserved-names-used':
    'Loop tools are those that validate, run and trace programs, and all their standard arguments except the program have the same names on every Server. That lets one Client drive them all. If a Server called its retry key `request_key`, a Client looking for `idempotency_key` could not use it to stop a retry from running the program twice.',
  'reserved-names-in-schema':
    'Reserved arguments are the standard ones on the tools that validate, run and trace programs, and not every Server takes them all. A Client reads the schema to see which it can send. If `input` works but is not listed, the Client and its Model see no way to pass data to a program.',
  'reserved-names-not-repurposed':
    'A Client sends the standard arguments to any Server’s validate, execute or trace tool without asking what they mean there. It sends `mode: "deploy"`, for instance, to install a program for later. If one Server used `mode` for a heating setting, the same request would fail there, or do something that the user never intended.',
  'loop-request-generic':
    'The aim is that one Client can validate, run and trace programs on a Server that it has never met. The manifest names the tool, the tool’s declaration says where the program goes, and the standard names cover the rest. If a call also needs a value explained only on the vendor’s website, every Client needs special code for that Server.',
  'execute-declares-trace-level':
    'A trace is the record of what happened while a program ran, and `trace_level` chooses how much comes back: `none`, `summary` or `full`. A Model may want a summary for routine work and everything when hunting a fault. Clients build calls from the schema, so leaving the argument out hides that choice.',
  'execute-declares-catalog-version':
    'The catalog of usable names can change between checking a program and running it, as when a device is replaced; this is called drift. With `expected_catalog_version`, a Client says which version it checked against, so that the Server can refuse if things have moved. A Client that cannot see the argument loses that protection.',
  'trace-requires-run-id':
    'A trace tool fetches the record of one earlier execution, called a Run, and `run_id` says which. Suppose that a Model runs two programs and then asks why the first failed. If the id could be left out and the Server picked the latest Run, the Model would study the wrong record.',
  'validate-requires-program':
    'There is nothing to validate without a program, and the schema is where a Client or Model learns what a call needs. If `validate_flow` shows `flow` as optional, a call with no arguments looks legitimate. The mistake then slips past the schema check, which is where Pilotage expects a missing required argument to be caught.',
  'shared-validate-requires-none':
    'A shared tool has one program argument for each Language, say `flow` and `query`, and a caller sends just one. Requiring `flow` would lock out everyone who wants to check a query. The tool’s own code does the counting instead, and answers a call with both or neither with `invalid_request`.',
  'context-reaches-validation':
    'A context holds definitions from outside a program that are needed to check it. Sending `{"floor": 2}` to a Language that takes none is a slip that the Model can repair, and a diagnostic, the validator’s report of a fault, tells it what to change. Rejected earlier, the call gives the Model only an error, and its program goes unchecked.',
  'read-only-annotations':
    'Annotations are MCP’s hints about how a tool behaves, and hosts show them to people. Reading a guide or checking a program changes nothing, and a Model may do both many times in one task. Without the hint, those harmless calls can look to the user like actions that alter something.',
  'execute-annotations':
    'One execute tool runs every program in its Language, but it has only one set of annotations, the hints that hosts show to people. The same tool may read a sensor in one call and unlock a door in the next. If the hints describe the mild case, a user is reassured about a tool that can do real harm.',
  'gate-uses-risk-hints':
    'An annotation describes a whole tool, so it reads the same whether the program checks a sensor or unlocks a door. Only `risk_hints` tell those apart, as they describe the program’s plan (its predicted steps) and the things that it uses. A Host that goes by annotations either lets dangerous programs through or interrupts the user for harmless ones.',
  'loop-schemas-permissive':
    'Loop tools validate, run and trace programs, and a call that fails their schema is turned away before Pilotage can explain. A fault of value is something like `trace_level: "verbose"`; one of eligibility is asking for a test run where none is offered. A strict schema turns either into a protocol error, in place of an answer that the Client can act on.',
  'loop-schema-open':
    'With `additionalProperties: false`, any argument that the schema does not list is rejected before the tool that validates, runs or traces the program sees it. Suppose that a Client sends `test_run` to a Server without that feature. It should get an `invalid_request` that explains the problem, but a closed schema gives it a bare protocol error.',
  'loop-schema-types-only':
    'Reserved arguments are the standard ones, such as `mode`, on the tools that validate, run and trace programs. If a Model sends `mode: "later"`, the Server’s own check answers `invalid_request`, with a message that it can learn from. An `enum` stops the call before that check, and the same slip comes back as a protocol error.',
  'runnable-not-required':
    'An execute call carries either the program itself or `program_ref`, the name of a program that the Server has saved, and never both. Requiring `program_ref` would therefore shut out every newly written program, just as requiring the program shuts out every saved one. Callers of the excluded kind could form no acceptable request.',
  'program-ref-declared':
    'A promoted program is one that the Server has saved under a name, so that it can be run again by sending that name as `program_ref`. A Model might find a saved closing-time routine in the catalog. If the schema does not list the argument, the Model sees no way to run it, and may write it afresh.',
  'program-schema-permissive':
    'A schema can only turn a bad program away, whereas the validator can say what is wrong, where, and how to mend it. If the schema lists the allowed kinds of step, a program with one misspelt step never reaches the validator. The Model then gets a protocol error in place of the advice that it needs.',
  'program-faults-are-diagnostics':
    'Diagnostics are the validator’s structured findings, each with a code and the place of the fault. If a step names a device that does not exist, they lead the Model to that step so that it can mend it. A schema failure says that the call itself was malformed, so the Client has no findings to pass on.',
  'no-protocol-error-for-values':
    'A JSON-RPC error tells a Client that its message was broken. A well-formed call that names a saved program which no longer exists is a different matter, and `not_found` tells the Client to look the name up again. Sent as a protocol error, that fault has no Pilotage `kind`, so the Client cannot choose the right remedy.',
  'program-declaration':
    'One Server calls its program argument `flow` and another calls it `query`, so each tool has to say which it uses. This holds even for a Server’s own extra tools, such as one that saves a flow for reuse. Without the declaration, a Client cannot tell where to put a program, or recognise one that needs checking.',
  'multi-language-declaration':
    'A program declaration is the note in a tool’s `_meta` that says which argument takes a program, and in which Language. On a shared tool it might pair `flow` with `buildingflow/1` and `query` with `logquery/1`. If a pair is missing, Clients cannot send that Language; if two share an argument, the Server cannot tell which was meant.',
  'declaration-full-key-only':
    'The program declaration tells a Client which argument holds the program, and so which one to check before a Run. All MCP extensions share `_meta`, and only the prefix keeps their keys apart, so a bare `pilotage` key could be anyone’s. A Client that trusts it may approve one argument while the Server runs another.',
  'structured-content':
    'A Client’s code looks for fields such as `valid` and `diagnostics` in the same place on every Server, and is not allowed to interpret the text. If a Server gives its verdict only in prose, or wraps it in an extra `data` object, the Client cannot tell whether the program passed.',
  'text-content':
    'Some hosts display only `content`, and pass over `structuredContent` altogether. On such a host, a validation that found two faults looks like a blank answer if there is no text block. A copy of the JSON, or a line summarising the faults, gives the Model and the user something to go on.',
  'client-reads-structured-content':
    'The text in `content` is for display, and a Server may fill it with either JSON or a summary such as "2 faults found". A Client that parses it works on one Server and breaks on the next. Worse, it may misread the verdict and let an invalid program go ahead.',
  'findings-are-not-errors':
    'In Pilotage, `isError` says that a request could not be served, and a Server that reports a failure in the program has served it. If a Run, one execution of a program, stops at its third step, the result tells how far it got. Flagged as an error, that account may be discarded by a Client that expects an `error` object.',
  'output-schema-declared':
    'An `outputSchema` describes the JSON that a tool returns, so that a host can check each result before using it. If a faulty Server leaves `valid` out of a validation result, the check catches it at once. With no schema declared, the malformed answer can reach the Client’s code unnoticed.',
  'output-schema-union':
    'A host may check every result against this schema and reject what does not fit. The catalog tool, for example, returns `items` for the verb `list` but `entry` for `get`, and an `error` object when it cannot serve the request. If any shape is left out, the host rejects a correct answer and the Model never sees it.',
  'carrier-error-mapping':
    'A message cannot be routed when it names a method or tool that the Server does not have. No tool has run in that case, nor when the JSON is unreadable. Answering with a tool result suggests that one did, so the Client may set the Model to repairing its program when the fault is in the call.',
  'no-error-for-program-or-run':
    'Finding faults is a normal part of writing programs. When a program names an unknown device, the result carries diagnostics, findings that tell the Model what to mend. Sent as an error, that looks like a broken request or Server, so the Client may retry or give up, and the Model loses the explanation.',
  'no-transport-failure-for-values':
    'A transport failure means that a call or its answer did not get through, and the usual response is to send it again. These results did get through. Resending an invalid program only earns the same verdict, and resending one that failed halfway can repeat the steps that had already taken effect.',
  'request-error-shape':
    'A request error means that a call was well formed but could not be served, as when it asks for a guide that does not exist. The `kind` lets code choose a remedy, and the `message` explains it to a person or Model. Given only prose or an invented kind, a Client cannot tell a wrong name from a fault in the Server.',
  'undeclared-feature-rejected':
    'A sub-feature is an optional ability, such as catalog search or test runs, that a Language announces in the manifest. Ignoring a request for one leaves the Client believing that it was honoured. If a Server without test runs ignored `test_run: true`, a program meant as a rehearsal would really unlock the door.',
  'branch-on-kind':
    'The `kind` comes from a short fixed list, whereas each Server words its `message` as it likes. One may write "No such guide" and another "Unknown id" for the same `not_found`. Code that matches on words misses one of them, or mistakes a different error for it, and sends the Model after the wrong remedy.',
  'unknown-kind-is-internal':
    'A later minor revision of Pilotage may add kinds of error, so an older Client can meet one that it has never seen. Reading it as `internal`, a fault on the Server’s side, gives every Client the same fallback. One that crashes or guesses would break on a Server upgrade, or set the Model rewriting a request that was correct.',
  'whole-result-indistinguishable':
    'The mere existence of something can be a secret. If asking for a hidden table gives "not available to you" while a made-up name gives "no such entry", a caller can discover what exists by trying names, even though both errors are `not_found`. Any difference, even one extra field, leaks what the owner meant to conceal.',
  'stateless-no-session-retention':
    'Retention says how long a Server keeps the record of a Run so that its trace can be fetched later, and `session` means until the Client’s Session ends. Stateless MCP has no Session, so that promise means nothing. A Client that put off fetching a trace could not know whether it would still be there.',
  'execute-is-bounded':
    'The Client waits for a single response, so a program has to finish within the call that started it. Bounds are the Server’s limits on how much work that call may do. Without them, an endless loop or a program that keeps calling itself leaves the Client waiting and uses up resources that other callers need.',
  'resource-language-encoded':
    'Every Language identifier contains a slash, which in a URI also separates the parts of the path. Left unencoded, `pilotage://guides/buildingflow/1` reads as the guide `1` of a Language called `buildingflow`, so a Client may look for the wrong thing. Written as `buildingflow%2F1`, the identifier stays in one piece.',
  'resources-equal-tools':
    'A resource is only a second route to the same information, and which route a Model gets depends on its host. If the catalog resource still lists a device that the catalog tool has dropped, a Model that reads the resource writes programs that fail validation, with no clue that its source was wrong.',
  'tools-remain-required':
    'Some hosts never show MCP resources to their Models, so tools are the only route that every Client can count on. If a Server offered its catalog of devices as a resource alone, a Model on such a host could not look up a single name, and would have to guess.',
  'no-guessed-arguments':
    'Loop tools are those that validate, run and trace programs, and each Server picks its own name for the program argument. A Client that learnt `flow` on one Server and sends it to another that expects `query` has, as far as that Server can see, sent no program. The call fails although the Model’s program may be faultless.',
};
