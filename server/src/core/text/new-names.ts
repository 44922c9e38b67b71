import { isAscii, type Named, nameFaults, nearestName } from './names';
import { listed } from './words';

function faultOf(name: string, of: Named): string | undefined {
  const faults = [...nameFaults(name, of)];
  if (name !== name.trim()) faults.push('has a space at one end');
  if (faults.length > 0) return listed(faults);
  return isAscii(name) ? undefined : 'has letters beyond a to z';
}

/** Why a new plugin or skill should not have this name, if there is a reason. */
export function nameProblem(name: string, of: Named): string | undefined {
  const fault = faultOf(name, of);
  if (fault === undefined) return undefined;
  const nearest = nearestName(name, of);
  return nearest ? `The name ${fault}. Try "${nearest}".` : `The name ${fault}.`;
}
