import {
  type Component,
  type PluginContext,
  type Reading,
  subjectIn,
} from '../../engine/component';
import { runRules } from '../../engine/run-rules';
import { partAt } from '../../engine/verdict';
import { MANIFEST_FILE } from '../../spec/agent-plugins';
import { wholePath } from '../../text/source';
import { driftManifest } from './rules/drift-manifest';

function readDrift(context: PluginContext): Reading {
  // An Agent Plugin compares its neighbours itself.
  if (context.site.formats[0].kind !== 'native') return { parts: [] };
  const findings = runRules([driftManifest], subjectIn(context, 'package'), 'package', '');
  return { parts: findings.map((each) => partAt('package', '', wholePath(each.file), [each])) };
}

/** Compares the manifests of a native plugin with each other. It has no file of its own. */
export const nativeDrift: Component = {
  owns: () => false,
  unit: {
    scope: 'package',
    path: MANIFEST_FILE,
    spansFiles: true,
    sharedAs: 'native-drift',
    read: readDrift,
  },
  rules: [driftManifest],
  references: () => [],
};
