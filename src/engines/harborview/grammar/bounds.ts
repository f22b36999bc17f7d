/** The limits of the Language and the building. Those on sizes and stored Runs are the server core's. */
export const BOUNDS = {
  /** Steps that a flow may declare, at any depth. */
  declaredSteps: 100,
  /** Branches and loops inside one another. */
  nesting: 6,
  /** Steps that one Run may execute, branches and loops included. */
  executedSteps: 500,
  /** Iterations of one activation of a loop. */
  iterations: 50,
  /** Findings listed in one answer. */
  diagnostics: 500,
  /** Characters that a plan may spend on naming the branch and the loop around each step. */
  repeatedIds: 1_000_000,
  /** Automations deployed at one time. */
  automations: 100,
  /** Minutes that one `world_advance` may pass: a week. */
  advanceMinutes: 7 * 24 * 60,
  /** People in the building. */
  occupancy: 10_000,
  /** Characters in the name of a promoted flow, and shown of a deployed one's. */
  promotedName: 100,
} as const;
