package org.ulpgate.conformance.check;

import org.jspecify.annotations.Nullable;
import org.ulpgate.interpreter.ir.ModuleOp;

/**
 * A program before and after a lowering.
 *
 * @param lowering the name of the built-in set that made the lowered program, if one did
 */
public record Pair(String name, @Nullable String lowering, ModuleOp source, ModuleOp lowered) {}
