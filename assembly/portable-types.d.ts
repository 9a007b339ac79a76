// AssemblyScript's types, declared for the TypeScript compiler so that it can check the functions in layout.ts.

type u32 = number;
type bool = boolean;
