/** JMH benchmarks; docs/performance.md says how to run them. */
@NullMarked
package org.ulpgate.bench;

import org.jspecify.annotations.NullMarked;
