import type { RuleDoc } from '../../../engine/rule';

export const notInGit: RuleDoc = {
  id: 'not-in-git',
  severity: 'warning',
  summary: 'A part of the plugin is in your working folder, but not in git.',
  explanation:
    'Users install from the repository, so they do not get this skill, manifest or file of servers or hooks. Add it with git add. Only --as-installed reports this, since a file that you are still writing is no fault.',
  spec: 'Agent Plugins §4.1',
  bad: {},
  good: {},
};
