import jsQR from "jsqr";
import { PNG } from "pngjs";

/** What a camera reads from a screenshot: the code's `data`, and its `version`, which sets how fine it is. */
export function scan(screenshot) {
  const { data, width, height } = PNG.sync.read(screenshot);
  return jsQR(Uint8ClampedArray.from(data), width, height);
}
