// The harness loads this binding as it loads anyone's: as an unknown value that it checks.
declare const binding: unknown;
export default binding;
