/** `record-demo` puts it before each id. No id that a store makes starts so. */
export const DEMO_PREFIX = "demo-";

export const DEMO_TOUR = `${DEMO_PREFIX}tour`;
