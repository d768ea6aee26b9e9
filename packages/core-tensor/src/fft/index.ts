/**
 * Discrete Fourier transforms of any length. Integers become float64, and 16-bit floats float32.
 *
 * @module
 */
export { type FrequencyOptions, fftfreq, fftshift, ifftshift, rfftfreq } from "./frequencies.js";
export {
  type FftnOptions,
  type FftOptions,
  fft,
  fftn,
  hfft,
  ifft,
  ifftn,
  ihfft,
  irfft,
  irfftn,
  rfft,
  rfftn,
} from "./transforms.js";
