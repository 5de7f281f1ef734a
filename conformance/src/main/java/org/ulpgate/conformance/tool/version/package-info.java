/** Which ulpgate this is: its version, and an identity that follows its code. */
@NullMarked
package org.ulpgate.conformance.tool.version;

import org.jspecify.annotations.NullMarked;
