/** Reads LLVM IR text as ops of the llvm dialect. */
@NullMarked
package org.ulpgate.interpreter.llvm;

import org.jspecify.annotations.NullMarked;
