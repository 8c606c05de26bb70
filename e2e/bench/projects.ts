export async function benchProjects(): Promise<void> {}
