/** What the page and its worker tell each other. */
import type { SweepProgress, SweepRecord } from "unitensor/mps";
import type { Frame, Mistake, PointResult } from "unitensor/study";

export interface Job {
  readonly text: string;
  readonly device: "cpu" | "webgpu";
  /** Those of a run that ended early. With these, the worker only writes their report. */
  readonly finished?: readonly PointResult[];
}

/** What happens within one point. */
export type Progress =
  | {
      readonly kind: "point";
      readonly name: string;
      readonly values: string;
      readonly device: string;
    }
  | { readonly kind: "stage"; readonly name: string; readonly infinite: boolean }
  | { readonly kind: "progress"; readonly progress: SweepProgress }
  | { readonly kind: "sweep"; readonly record: SweepRecord }
  | { readonly kind: "step"; readonly share: number }
  | { readonly kind: "frame"; readonly frame: Frame };

export type Ending =
  | { readonly kind: "report"; readonly report: string }
  | { readonly kind: "mistakes"; readonly mistakes: readonly Mistake[] }
  | { readonly kind: "failure"; readonly message: string };

/** Once the model is `checked`, each point is named by its scanned values, such as `h = 0.5`. */
export type News =
  | Progress
  | Ending
  | { readonly kind: "checked"; readonly points: readonly string[] }
  | { readonly kind: "result"; readonly point: PointResult };
