import { isAscii, type Named, nameFaults, nearestName } from './names';
import { listed } from './words';

const DEVICE = /^(con|prn|aux|nul|com[1-9]|lpt[1-9]) *(\.|$)/i;

/** Why Windows cannot have a folder of this name, as the rest of a sentence that starts with it. */
export function faultOnWindows(name: string): string | undefined {
  if (DEVICE.test(name)) return 'is that of a device on Windows, where no folder can have it';
  if (/[. ]$/.test(name)) return 'ends in a period or a space, which Windows drops';
  const [character] = /[<>:"|?*\\]/.exec(name) ?? [];
  return character && `has the character ${character}, which Windows does not allow`;
}

function faultOf(name: string, of: Named): string | undefined {
  const faults = [...nameFaults(name, of)];
  if (name !== name.trim()) faults.push('has a space at one end');
  if (faults.length > 0) return listed(faults);
  return isAscii(name) ? undefined : 'has letters beyond a to z';
}

/** Why a new plugin or skill should not have this name, if there is a reason. */
export function nameProblem(name: string, of: Named): string | undefined {
  const fault = faultOf(name, of);
  if (fault === undefined) {
    const onWindows = faultOnWindows(name);
    return onWindows && `The name ${onWindows}.`;
  }
  const nearest = nearestName(name, of);
  return nearest ? `The name ${fault}. Try "${nearest}".` : `The name ${fault}.`;
}
