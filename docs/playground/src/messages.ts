/** What the page and its worker tell each other. */
import type { SweepProgress, SweepRecord } from "unitensor/mps";
import type { Frame, Mistake, PointResult } from "unitensor/study";

export interface Job {
  readonly text: string;
  readonly device: "cpu" | "webgpu";
}

export type News =
  | { readonly kind: "point"; readonly name: string; readonly device: string }
  | { readonly kind: "stage"; readonly name: string }
  | { readonly kind: "progress"; readonly progress: SweepProgress }
  | { readonly kind: "sweep"; readonly record: SweepRecord }
  | { readonly kind: "frame"; readonly frame: Frame }
  | Ending;

export type Ending =
  | { readonly kind: "done"; readonly points: readonly PointResult[]; readonly report: string }
  | { readonly kind: "mistakes"; readonly mistakes: readonly Mistake[] }
  | { readonly kind: "failure"; readonly message: string };
