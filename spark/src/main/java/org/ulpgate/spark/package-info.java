/** An Apache Spark job that runs the shards of one command and merges them. */
@NullMarked
package org.ulpgate.spark;

import org.jspecify.annotations.NullMarked;
