// What browsers have, and TypeScript's own library does not declare.

interface Navigator {
  readonly keyboard?: { getLayoutMap(): Promise<Map<string, string>> };
}

declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}

declare function registerProcessor(name: string, processor: new (options: never) => AudioWorkletProcessor): void;
