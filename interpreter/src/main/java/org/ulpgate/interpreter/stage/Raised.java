package org.ulpgate.interpreter.stage;

import java.util.List;
import org.ulpgate.interpreter.ir.ModuleOp;
import org.ulpgate.interpreter.ir.PastLimitException;
import org.ulpgate.interpreter.ir.UnsupportedException;

/**
 * A pair of programs as pairs of plain ones, without loops, branches or memory. The pair is right
 * if each body is.
 *
 * @param bounds pairs that pass only if every loop on the data was followed to its end; until they
 *     do, the bodies say nothing
 */
public record Raised(List<Body> bodies, List<Body> bounds) {
  /**
   * One way in which the lowered program computes an element, or else the whole at some shapes.
   *
   * @param note which that is, and what was assumed; may be empty
   * @param isComplete whether the bodies stand for all that the programs do, so that trying every
   *     input of each is exhaustive
   */
  public record Body(ModuleOp source, ModuleOp lowered, String note, boolean isComplete) {}

  /**
   * Says at once if the types of the entry functions do not fit each other.
   *
   * @throws BadInputException if they do not, or a function is malformed
   */
  public static void requireFit(ModuleOp source, ModuleOp lowered) {
    try {
      of(source, lowered);
    } catch (UnsupportedException e) {
      // That is the verdict of the check.
    }
  }

  /**
   * Raises the entry functions, of which one at least {@linkplain Stages#isStaged is staged}.
   *
   * @throws BadInputException if their types do not fit each other
   * @throws UnsupportedException for an op or a form that is not known, or a run past the limits
   */
  public static Raised of(ModuleOp source, ModuleOp lowered) {
    Stages.requireKnownOps(source);
    Stages.requireKnownOps(lowered);
    try {
      return lowered.limits().withStack(() -> new Raiser(source, lowered).raise());
    } catch (PastLimitException e) {
      throw new UnsupportedException(e);
    }
  }
}
