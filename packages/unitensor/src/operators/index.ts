/**
 * Spin matrices and quantum gates, as core tensors. `UniTensor.fromOperator` gives them legs.
 *
 * @module
 */
export * as gates from "./gates.js";
export type { SpinComponent } from "./spin-entries.js";
export { pauli, spin, spinBond } from "./spins.js";
