package org.ulpgate.conformance.tool.gate;

import java.nio.file.Path;
import java.util.Optional;
import org.ulpgate.conformance.api.Listener;
import org.ulpgate.conformance.api.Ulpgate;
import org.ulpgate.interpreter.ir.Limits;

/**
 * How a gate is run. None of it changes a result.
 *
 * @param ulpgate gives the threads
 * @param listener hears of progress, and of trouble with the cache
 * @param cache its folder, if not {@code .ulpgate-cache} beside the gate file
 * @param reuses whether cached results are taken
 * @param startsBaseline whether a baseline that the gate file names may be missing
 */
public record Setup(
    Ulpgate ulpgate,
    Limits limits,
    Listener listener,
    Optional<Path> cache,
    boolean reuses,
    boolean startsBaseline) {
  public static final Setup DEFAULT =
      new Setup(new Ulpgate(), Limits.DEFAULT, Listener.DEFAULT, Optional.empty(), true, false);
}
