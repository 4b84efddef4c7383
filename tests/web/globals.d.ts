// What a page offers to scripts, and what the tests leave in one.

interface Window {
  jamjack: {
    events: { event: string; game: string; tick: number; cause?: string; place?: string }[];
    replay(text: string, options?: { picture?: boolean }): Promise<Record<string, unknown>>;
  };
  injected?: number;
  /** For each key that went down, whether the page kept it from the browser. */
  taken: Record<string, boolean>;
  pad: { buttons: { pressed: boolean; value: number }[]; axes: number[] } | undefined;
  /** The left channel of all that the page has played. */
  heard: number[];
  frameCount: number;
}
