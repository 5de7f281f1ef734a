package org.ulpgate.conformance.tool.gate.config;

import org.ulpgate.conformance.check.CheckOptions;
import org.ulpgate.interpreter.ir.Location;

/**
 * One check of a gate.
 *
 * @param name unique in its gate, and unchanged by an edit of the programs
 * @param at where the gate file asks for it
 */
public record GateCheck(String name, Location at, Candidate candidate, CheckOptions options) {}
