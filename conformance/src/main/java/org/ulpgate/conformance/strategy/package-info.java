/** Ways to cover the inputs. Each maps a problem and a shard to evidence. */
@NullMarked
package org.ulpgate.conformance.strategy;

import org.jspecify.annotations.NullMarked;
