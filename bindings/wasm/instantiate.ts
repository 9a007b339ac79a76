import { instantiateSync } from "@assemblyscript/loader";

export function compileCore(base64: string): WebAssembly.Module {
  return new WebAssembly.Module(Uint8Array.fromBase64(base64));
}

/**
 * Instantiates `module`. `Exports` must be the type that was generated with its binary. The loader supplies a readable
 * `abort` message, but wraps each export in a closure, so this returns the instance's raw exports.
 */
export function instantiateCore<Exports>(module: WebAssembly.Module): Exports {
  return instantiateSync(module).instance.exports as Exports;
}
