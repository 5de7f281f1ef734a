package org.ulpgate.conformance.tool.rules;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ulpgate.conformance.result.Result;

/**
 * The outcome for one rule.
 *
 * @param instances how many typed instances each method covered, up to the first that failed
 * @param refutation absent if the rule holds, or if its fault is one of types
 */
public record RuleResult(
    Result result, Map<Method, Integer> instances, @Nullable Refutation refutation) {

  /** How the inputs of an instance are covered, from the plainest way to the weakest. */
  public enum Method {
    EXHAUSTIVE,
    PROVED,
    SEARCH
  }
}
