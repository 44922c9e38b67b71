import type { CatalogView, ListingView } from '../../../server/src/protocol';
import { lostNode, type Node } from './node';
import { warningsGroup } from './plugin-nodes';

function lookOf(entry: ListingView, isOwn: boolean): Node {
  const { name, place, lost, isRemote } = entry;
  const row = { key: name, label: name, place };
  if (lost) {
    const description = isOwn ? lost : 'does not install';
    return { ...lostNode(entry), description, tooltip: `${name} does not install.\n\n${lost}` };
  }
  if (!isRemote) return { ...row, description: 'installs', icon: 'pass', tone: 'good' };
  const tooltip = `${name} has a remote source, which is checked for its shape only.`;
  return { ...row, description: 'remote', icon: 'cloud', tooltip };
}

export function catalogChildren({ faults, warnings, entries }: CatalogView): Node[] {
  function entryNode(entry: ListingView): Node {
    // A reason that is the whole file's is spelt out once, on that file's row.
    const isOwn = !faults.some(({ lost }) => lost === entry.lost);
    const node = lookOf(entry, isOwn);
    return entry.plugin === undefined ? node : { ...node, root: entry.plugin, tags: ['listed'] };
  }
  const lostEntries = entries.filter(({ lost }) => lost);
  const soundEntries = entries.filter(({ lost }) => !lost);
  return [
    ...faults.map((fault) => lostNode(fault)),
    ...warningsGroup(warnings),
    ...[...lostEntries, ...soundEntries].map(entryNode),
  ];
}
