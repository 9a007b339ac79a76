// Files named layout.ts are compiled into both the core and the bindings, so they have no imports and hold only
// constants and pure functions that are valid in both AssemblyScript and TypeScript.

/** The padding after every buffer. Wide loads and stores may overrun a buffer by up to this many bytes. */
export const PADDING = 320;
