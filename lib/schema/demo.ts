/** Every id that the demo brings starts so. No id that is made here does. */
export const DEMO_PREFIX = "demo-";

export const DEMO_TOUR = `${DEMO_PREFIX}tour`;
