import { useEffect } from 'react';

// Offers the tools for as long as the component is mounted.
export function useTools(tools) {
  useEffect(() => {
    const mounted = new AbortController();
    for (const tool of tools) document.modelContext?.registerTool(tool, { signal: mounted.signal });
    return () => mounted.abort();
  }, [tools]);
}
