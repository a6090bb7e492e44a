/** Our own tools that are switched off. pi cannot unregister them, so they must not pass for tools to choose from. */
export const withheldTools = new Set<string>();
