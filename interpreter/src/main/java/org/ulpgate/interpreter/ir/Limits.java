package org.ulpgate.interpreter.ir;

/**
 * The sizes past which input is refused.
 *
 * @param fileBytes the length of an MLIR file, also with its aliases expanded
 * @param nesting brackets and regions inside each other
 * @param tensorElements the elements of one tensor
 * @param callDepth calls and regions in progress
 * @param loopSteps loop iterations and calls in one run
 */
public record Limits(
    int fileBytes, int nesting, int tensorElements, int callDepth, long loopSteps) {
  public static final Limits DEFAULT = new Limits(1 << 30, 200, 1 << 30, 250, 1_000_000);

  /** The number of elements of a static shape, if that is within the limit. */
  public int elements(Shape shape, Location location) {
    if (shape.count() > tensorElements) {
      throw new BadInputException(
          location, "shape " + shape + " is past the limit of " + tensorElements + " elements");
    }
    return (int) shape.count();
  }
}
