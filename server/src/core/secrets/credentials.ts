// What rules and operations need to know of secrets.
export { credentialsIn, findCredentials, flagName } from './find';
export { mask, quote } from './masking';
export { isSecretName, isStandIn } from './names';
