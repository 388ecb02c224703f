// What wasm-bindgen makes of src/lib.rs.

export function initSync(source: { module: WebAssembly.Module | BufferSource }): unknown;
export function start(read: (name: string) => Uint8Array): void;
export function games(): string;
export function ask(subject: string, typed: string, question: string, fields: string): string;
export function route(name: string, query: string, tell: (line: string) => void): string;
