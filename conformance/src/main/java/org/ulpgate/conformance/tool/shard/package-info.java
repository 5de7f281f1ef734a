/** Stores results, and joins the shards of a run that was divided among machines. */
@NullMarked
package org.ulpgate.conformance.tool.shard;

import org.jspecify.annotations.NullMarked;
