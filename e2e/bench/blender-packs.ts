export async function benchBlenderPacks(): Promise<void> {}
