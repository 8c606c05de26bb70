/** The programs and grammars that the Unreal project tools run. */
export function copyProjectAssets(): void {}
