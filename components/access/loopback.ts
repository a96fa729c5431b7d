/** Such a link opens on this machine alone. */
export function isLoopbackLink(link: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(link).hostname);
}
