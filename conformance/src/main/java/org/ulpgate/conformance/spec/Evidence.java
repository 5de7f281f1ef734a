package org.ulpgate.conformance.spec;

import org.ulpgate.conformance.result.Regions;

/** All that a sweep or a search has found. */
public record Evidence(Counts counts, WorstCases worstCases) {
  public static Evidence empty(Grader grader) {
    Problem problem = grader.problem();
    Regions regions = new Regions(problem.inputTypes());
    return new Evidence(new Counts(), new WorstCases(regions, grader));
  }
}
