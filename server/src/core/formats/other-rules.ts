// Rules on what is no part of a plugin. Every id that a diagnostic carries can be explained.
import { json } from '../engine/examples';
import type { RuleDoc } from '../engine/rule';

export const projectFileInvalid: RuleDoc = {
  id: 'project-file-invalid',
  severity: 'error',
  summary: 'pluglens.json has a mistake.',
  explanation:
    'A wrong file sets nothing, so that a slip cannot hide findings. The editor reports as if it were not there, and the command stops with exit code 2.',
  spec: "Pluglens's own settings",
  bad: { 'pluglens.json': json({ rules: { 'link-brokn': 'off' } }) },
  good: { 'pluglens.json': json({ rules: { 'link-broken': 'off' } }) },
};

export const toolArguments: RuleDoc = {
  id: 'tool-arguments',
  severity: 'error',
  summary: "The arguments for a call do not fit the tool's inputSchema.",
  explanation: 'Pluglens checks arguments as you type them, and calls the tool only when they fit.',
  spec: 'MCP, Tools',
  bad: {},
  good: {},
};
