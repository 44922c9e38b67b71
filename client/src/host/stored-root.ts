import fs from 'node:fs';

/**
 * The path under which a plugin's data and secrets are kept, in whatever letter case its folder was
 * opened. The drive letter stays as the editor gives it, and a link stays a link.
 */
export function storedRoot(root: string): string {
  if (process.platform === 'linux' || !fs.existsSync(root)) return root;
  const real = fs.realpathSync.native(root).replace(/^[A-Z]:/, (drive) => drive.toLowerCase());
  return real.toLowerCase() === root.toLowerCase() ? real : root;
}
