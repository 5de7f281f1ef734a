package org.ulpgate.conformance.tool.gate.config;

/** The command of a check gave no lowered program. That fails the check, and is never recorded. */
public final class CompilerFailure extends RuntimeException {
  CompilerFailure(String message) {
    super(message);
  }
}
