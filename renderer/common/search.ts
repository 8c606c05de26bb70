/** A test that text holds every word of the search, in any letter case. */
export function matcherFor(search: string): (text: string) => boolean {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  return (text) => {
    const lower = words.length ? text.toLowerCase() : '';
    return words.every((word) => lower.includes(word));
  };
}
