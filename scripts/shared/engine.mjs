// What sync-corpus.mjs uses. It must be one bundle, since formats are compared by identity.
export { planAll } from '../../server/src/cli/plan-all';
export { findPlugins } from '../../server/src/cli/plugins';
export { isLoaded, predict } from '../../server/src/core/clients/predict';
export { PROFILES } from '../../server/src/core/clients/profiles';
export { formatsReadBy } from '../../server/src/core/clients/readers';
export { applyEdits } from '../../server/src/core/edits/change';
export { MEMBERS, verdictOf } from '../../server/src/core/engine/verdict';
export { checkOf } from '../../server/src/core/formats/formats';
export { planBump } from '../../server/src/core/operations/bump';
export { planMigration } from '../../server/src/core/operations/migrate/plan';
export { planSync } from '../../server/src/core/operations/sync/plan';
export { applyChanges } from '../../server/src/workspace/apply';
export { Disk } from '../../server/src/workspace/disk';
