package org.ulpgate.conformance.job;

import java.util.List;

/**
 * The checks that a request comes to.
 *
 * @param notes a line for each thing that was asked for and is not checked
 */
public record Selection(List<Job> jobs, List<String> notes) {}
