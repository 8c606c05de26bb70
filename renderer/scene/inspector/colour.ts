/** Whole channels are sRGB bytes, as in Unreal's Color. Fractional ones are linear, as in LinearColor and Verse's color. */
export function toHex(channels: number[], isBytes: boolean): string {
  const encoded = (linear: number): number =>
    linear <= 0.0031308 ? linear * 12.92 : 1.055 * linear ** (1 / 2.4) - 0.055;
  const bytes = channels.map((channel) =>
    Math.round(Math.max(0, Math.min(255, isBytes ? channel : encoded(channel) * 255))),
  );
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

export function fromHex(hex: string, isBytes: boolean): number[] {
  const linear = (part: number): number => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
  const bytes = [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
  return isBytes ? bytes : bytes.map((byte) => Number(linear(byte / 255).toFixed(4)));
}
