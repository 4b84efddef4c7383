// What the benchmark's runner gives a page.

declare const bench: { frame(): void; done(checksum: number): void };
