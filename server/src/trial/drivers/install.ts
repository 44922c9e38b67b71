import type { Installation, Offer } from '../driver';
import type { Outcome } from '../sandbox/client-process';

export type Installed = Omit<Installation, 'offer'>;

export const idOf = ({ name, catalog }: Offer): string => `${name}@${catalog}`;

export function refusalIn({ succeeded, output, errorOutput }: Outcome): string | undefined {
  if (succeeded) return undefined;
  const lines = (errorOutput || output).split(/\r?\n/);
  // Codex warns on every run that its home is in the folder for temporary files.
  const words = lines.filter((line) => !line.startsWith('WARNING: proceeding')).join('\n');
  return words || 'The client failed without a message.';
}

/** Adds each catalog once, and installs its plugins in turn. `addCatalog` gives the client's refusal. */
export async function installEach(
  offers: Offer[],
  addCatalog: (root: string) => Promise<string | undefined>,
  install: (offer: Offer) => Promise<Installed>,
): Promise<Installation[]> {
  const refusals = new Map<string, string | undefined>();
  const installations: Installation[] = [];
  for (const offer of offers) {
    if (!refusals.has(offer.root)) refusals.set(offer.root, await addCatalog(offer.root));
    const refusal = refusals.get(offer.root);
    if (refusal === undefined) installations.push({ offer, ...(await install(offer)) });
    else installations.push({ offer, refusal });
  }
  return installations;
}
