/** Past one of these, a file gets a single error instead of being parsed. */
export const MAX_FILE_BYTES = 4 * 1024 * 1024;
export const MAX_DEPTH = 100;
export const MAX_ALIASES = 100;
/** The YAML library takes about a kilobyte of memory for each token. */
export const MAX_YAML_TOKENS = 50_000;

export const TOO_LARGE = "is larger than Pluglens's limit of 4 MiB";
export const TOO_DEEP = `nests deeper than Pluglens's limit of ${MAX_DEPTH} levels`;
export const TOO_MUCH_YAML = "has frontmatter beyond Pluglens's limit of 50,000 YAML tokens";
export const TOO_MANY_ALIASES = `uses or expands to more than Pluglens's limit of ${MAX_ALIASES} YAML aliases`;
